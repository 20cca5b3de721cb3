"""The files that go onto a board, by their paths on its drive."""

import zlib
from functools import cache
from pathlib import Path

from patience_tools import paths
from patience_tools.install.bytecode import compiled
from patience_tools.install.constants import inline_constants
from patience_tools.install.library import LIBRARY, library_files
from patience_tools.install.strip import strip, unparse

Tree = dict[str, bytes]

PACKAGE = "lib/patience"
_IMPORTED = (f"{LIBRARY}/__init__.py", f"{LIBRARY}/label.py")
_STAMP = b"# Stripped for the board by Pocket Patience's installer. Checksum %08x\n"


def source_tree() -> Tree:
    """What the game needs to run: its own files, and the library's modules that it imports."""
    files = {"code.py": paths.CODE_PY, "selftest.py": paths.SELFTEST_PY}
    for file in sorted(paths.DEVICE_PACKAGE.rglob("*")):
        name = file.relative_to(paths.DEVICE_PACKAGE)
        wanted = file.suffix == ".py" or "data" in name.parts
        if file.is_file() and wanted and not file.name.startswith("."):
            files[f"{PACKAGE}/{name.as_posix()}"] = file
    game = {path: file.read_bytes() for path, file in sorted(files.items())}
    return game | {path: library_files()[path] for path in _IMPORTED}


@cache
def installed_tree() -> Tree:
    """The same as bytecode, but for code.py, which the firmware runs only as source."""
    sources = source_tree()
    lean = sources | shrink(game_files(sources)) | {"code.py": sources["code.py"]}
    return dict(compiled_file(path, content) for path, content in lean.items())


def compiled_file(path: str, content: bytes) -> tuple[str, bytes]:
    if path.endswith(".py") and path != "code.py":
        return path.removesuffix(".py") + ".mpy", compiled(path, content)
    return path, content


def game_files(tree: Tree) -> Tree:
    """The tree less the library, which a drive gets whole or not at all."""
    return {path: content for path, content in tree.items() if not path.startswith(LIBRARY)}


def shrink(sources: Tree) -> Tree:
    """The same tree with its modules made cheaper to keep and to run."""
    texts = {path: data.decode() for path, data in sources.items() if path.endswith(".py")}
    modules = {module_name(path): strip(text) for path, text in texts.items()}
    inline_constants(modules, _is_public)
    return sources | {path: unparse(modules[module_name(path)]).encode() for path in texts}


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
    return (module + ".").startswith(public) or module.endswith(".rules")
