"""The files that go onto a board, by their paths on its drive."""

from functools import cache
from pathlib import Path

from patience_tools import paths
from patience_tools.install.bytecode import START_FILES, as_bytecode, module_name
from patience_tools.install.constants import inline_constants
from patience_tools.install.library import LIBRARY, library_files
from patience_tools.install.strip import strip

Tree = dict[str, bytes]

PACKAGE = "lib/patience"
BOOT = "boot.py"
BOOT_FILES = (BOOT, "boot.txt")  # the firmware runs the first that it finds
_IMPORTED = (f"{LIBRARY}/__init__.py", f"{LIBRARY}/label.py")
_TYPING_ONLY = ("rules/interface.py",)


def source_tree() -> Tree:
    """What the game needs to run: its own files, and the library's modules that it imports."""
    files = {BOOT: paths.BOOT_PY, "code.py": paths.CODE_PY, "selftest.py": paths.SELFTEST_PY}
    for file in sorted(paths.DEVICE_PACKAGE.rglob("*")):
        name = file.relative_to(paths.DEVICE_PACKAGE).as_posix()
        wanted = name.endswith(".py") or "data" in name.split("/")
        if file.is_file() and wanted and not file.name.startswith(".") and name not in _TYPING_ONLY:
            files[f"{PACKAGE}/{name}"] = file
    game = {path: file.read_bytes() for path, file in sorted(files.items())}
    return game | {path: data for path, data in library_files().items() if path in _IMPORTED}


@cache
def installed_tree() -> Tree:
    """The same as bytecode, but for boot.py and code.py."""
    sources = source_tree()
    lean = shrink(game_files(sources))
    return as_bytecode(sources | lean | {path: sources[path] for path in START_FILES})


def is_compiled(tree: Tree) -> bool:
    return any(path.endswith(".mpy") for path in tree)


def game_files(tree: Tree) -> Tree:
    """The tree less the library, which a drive gets whole or not at all."""
    return {path: content for path, content in tree.items() if not path.startswith(LIBRARY)}


def shrink(sources: Tree) -> Tree:
    """The same tree with its modules made cheaper to keep and to run."""
    names = {path: module_name(path) for path in sources if path.endswith(".py")}
    lean = inline_constants({names[path]: strip(sources[path]) for path in names})
    return sources | {path: lean[name] for path, name in names.items()}


def write_tree(tree: Tree, folder: Path) -> None:
    for path, content in tree.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
