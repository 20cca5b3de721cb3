"""The files that go onto a board, by their paths on its drive."""

import zlib
from pathlib import Path

from patience_tools import paths
from patience_tools.install.constants import inline_constants
from patience_tools.install.library import LIBRARY, library_files
from patience_tools.install.names import keyword_names, shorten_locals
from patience_tools.install.strip import strip, unparse

Tree = dict[str, bytes]

PACKAGE = "lib/patience"
_IMPORTED = (f"{LIBRARY}/__init__.py", f"{LIBRARY}/label.py")
_TYPING_ONLY = "rules/interface.py"
_STAMP = b"# Stripped for the board by Pocket Patience's installer. Checksum %08x\n"


def installed_tree() -> Tree:
    """What the game needs to run: its own files, and the library's modules that it imports."""
    files = {"code.py": paths.CODE_PY, "selftest.py": paths.SELFTEST_PY}
    for file in sorted(paths.DEVICE_PACKAGE.rglob("*")):
        name = file.relative_to(paths.DEVICE_PACKAGE).as_posix()
        wanted = name.endswith(".py") or name.startswith("data/")
        if file.is_file() and wanted and name != _TYPING_ONLY and not file.name.startswith("."):
            files[f"{PACKAGE}/{name}"] = file
    game = shrink({path: file.read_bytes() for path, file in sorted(files.items())})
    return game | {path: library_files()[path] for path in _IMPORTED}


def game_files(tree: Tree) -> Tree:
    """The tree less the library, which a drive gets whole or not at all."""
    return {path: content for path, content in tree.items() if path not in _IMPORTED}


def shrink(sources: Tree, keep_parameters: bool = False) -> Tree:
    """The same tree with its modules made as cheap to compile and keep as they can be."""
    texts = {path: data.decode() for path, data in sources.items() if path.endswith(".py")}
    modules = {module_name(path): strip(text) for path, text in texts.items()}
    inline_constants(modules, _is_public)
    keywords = keyword_names(list(modules.values()))
    tree = dict(sources)
    for path in texts:
        name = module_name(path)
        shorten_locals(modules[name], keywords, keep_parameters or _is_public(name))
        code = unparse(modules[name]).encode()
        tree[path] = _STAMP % zlib.crc32(code) + code
    return tree


def is_ours(content: bytes) -> bool:
    """True for a module that some version of the installer wrote, and nobody has edited."""
    stamp, newline, code = content.partition(b"\n")
    return stamp + newline == _STAMP % zlib.crc32(code)


def module_name(path: str) -> str:
    name = path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__")
    return name.replace("/", ".")


def write_tree(tree: Tree, folder: Path) -> None:
    for path, content in tree.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def _is_public(module: str) -> bool:
    """The owner's programs may use these modules, so their names stay as documented."""
    public = ("patience.rules.", "patience.session.", "patience.buttons.")
    return (module + ".").startswith(public)
