"""The files that go onto a board, by their paths on its drive."""

import re
from functools import cache
from pathlib import Path

from patience_tools import firmware, paths
from patience_tools.install.bytecode import START_FILES, as_bytecode, module_name
from patience_tools.install.constants import inline_constants
from patience_tools.install.library import LIBRARY, library_files
from patience_tools.install.link import link
from patience_tools.install.shorten import shorten
from patience_tools.install.strings import loosen
from patience_tools.install.strip import strip

Tree = dict[str, bytes]

PACKAGE = "lib/patience"
BOOT = "boot.py"
BOOT_FILES = (BOOT, "boot.txt")  # the firmware runs the first that it finds
_IMPORTED = (f"{LIBRARY}/__init__.py", f"{LIBRARY}/label.py")
_TYPING_ONLY = ("rules/interface.py",)
# Names that must stay as they are: those that the owner's programs may use, those of the
# firmware, which its stand-ins have, and those by which the small VM watches the game.
_PUBLIC = (
    "__init__.py", "boot.py", "buttons.py", "host.py", "main.py", "session.py",
    "boards/__init__.py", "boards/piezo.py",
    "rules/__init__.py", "rules/interface.py",
)  # fmt: skip
# The modules that are in memory at a table, where a string costs less as a name.
_STAYING = re.compile(
    r"patience(\.(\w+|(boards|drawing|storage|ui)\.\w+|scenes\.table|pages\.pause))?"
)
_MEET_IT = (
    "firmware/graphics.py",
    "firmware/drive.py",
    "firmware/modules/*.py",
    "smallvm/inside/*.py",
)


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
def installed_tree(packed: bool = True) -> Tree:
    """The same as bytecode, but for boot.py and code.py. Unless `packed`, all names stay."""
    return as_bytecode(_packed()[0] if packed else _lean_tree())


def class_named(short: str) -> str:
    """The name in the source of a class that has this one on a board."""
    return _packed()[1].get(short, short)


def _lean_tree() -> Tree:
    sources = source_tree()
    return sources | shrink(game_files(sources)) | {path: sources[path] for path in START_FILES}


@cache
def _packed() -> tuple[Tree, dict[str, str]]:
    tree = _lean_tree()
    names = {path: module_name(path) for path in tree if re.fullmatch(rf"{PACKAGE}/.*\.py", path)}
    tools = Path(firmware.__file__).parent.parent
    outside = [paths.DEVICE_PACKAGE / name for name in _PUBLIC]
    outside += [paths.SELFTEST_PY, *(file for pattern in _MEET_IT for file in tools.glob(pattern))]
    modules = link({name: tree[path] for path, name in names.items()})
    for name, text in modules.items():
        modules[name] = text if _STAYING.fullmatch(name) else loosen(text)
    shown = [file.read_bytes() for file in outside] + [tree[path] for path in _IMPORTED]
    modules, classes = shorten(modules, shown)
    others = {path: content for path, content in tree.items() if path not in names}
    packed = {path: modules[name] for path, name in names.items() if name in modules}
    return others | packed, classes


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
