"""The files that go onto a board, by their paths on its drive."""

import ast
import zlib
from importlib.metadata import distribution
from pathlib import Path

from patience_tools import paths
from patience_tools.install.constants import inline_constants
from patience_tools.install.names import keyword_names, shorten_locals
from patience_tools.install.strip import strip, unparse

Tree = dict[str, bytes]

PACKAGE = "lib/patience"
LIBRARY = "lib/adafruit_display_text"
_TYPING_ONLY = "rules/interface.py"
_STAMP = b"# Stripped for the board by Pocket Patience's installer. Checksum %08x\n"


def installed_tree() -> Tree:
    """Everything but the save file."""
    files = {"code.py": paths.CODE_PY, "selftest.py": paths.SELFTEST_PY}
    for file in sorted(paths.DEVICE_PACKAGE.rglob("*")):
        name = file.relative_to(paths.DEVICE_PACKAGE).as_posix()
        wanted = name.endswith(".py") or name.startswith("data/")
        if file.is_file() and wanted and name != _TYPING_ONLY and not file.name.startswith("."):
            files[f"{PACKAGE}/{name}"] = file
    library = distribution("adafruit-circuitpython-display-text")
    for entry in library.files or []:
        if entry.name == "LICENSE":
            files[f"{LIBRARY}/LICENSE"] = Path(entry.locate())
        elif f"lib/{entry}" in (f"{LIBRARY}/__init__.py", f"{LIBRARY}/label.py"):
            files[f"lib/{entry}"] = Path(entry.locate())
    return shrink({path: file.read_bytes() for path, file in sorted(files.items())})


def shrink(sources: Tree, keep_parameters: bool = False) -> Tree:
    """The same tree with its modules made as cheap to compile and keep as they can be."""
    texts = {path: data.decode() for path, data in sources.items() if path.endswith(".py")}
    modules = {module_name(path): strip(text) for path, text in texts.items()}
    _drop_unused_library_parts(modules)
    inline_constants(modules, _is_public)
    keywords = keyword_names(list(modules.values()))
    tree = dict(sources)
    for path, text in texts.items():
        name = module_name(path)
        shorten_locals(modules[name], keywords, keep_parameters or _is_public(name))
        notices = "".join(f"{line}\n" for line in text.splitlines() if line.startswith("# SPDX-"))
        code = (notices + unparse(modules[name])).encode()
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
    public = ("patience.rules.", "patience.session.", "patience.buttons.", module_name(LIBRARY))
    return (module + ".").startswith(public)


def _drop_unused_library_parts(modules: dict[str, ast.Module]) -> None:
    """The library's word wrappers are a third of its package module."""
    used = {
        getattr(node, field, None)
        for module in modules.values()
        for node in ast.walk(module)
        if isinstance(node, ast.Name | ast.Attribute | ast.alias)
        for field in ("id", "attr", "name")
    }
    for name, module in modules.items():
        if name.startswith(module_name(LIBRARY)):
            module.body = [
                statement
                for statement in module.body
                if not isinstance(statement, ast.FunctionDef) or statement.name in used
            ]
