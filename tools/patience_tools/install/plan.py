"""Compares a drive with the tree, and lists the steps that make them agree. It changes nothing.

A drive is in order after each step, so planning again after an interruption finishes the job.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from patience_tools.errors import UserError
from patience_tools.install.tree import LIBRARY, PACKAGE, Tree, is_ours

SAVE_FILE = "save/slots.bin"
SAVE_SIZE = 266_240
SET_ASIDE = "set-aside"
PARTIAL = "patience.tmp"  # a file has this name until all of it is written

# The firmware would run or import each of these in place of ours.
_RIVALS = ["code.txt"] + [
    PurePosixPath(folder).name + ending
    for folder in (PACKAGE, LIBRARY)
    for ending in ("", ".py", ".mpy")
]
_ENTRY_BYTES = 128  # in a FAT folder, for a name of up to 39 characters


@dataclass(frozen=True)
class FillSave:
    path: str
    missing: int  # bytes


@dataclass(frozen=True)
class SetAside:
    path: str
    new_path: str


@dataclass(frozen=True)
class Remove:
    path: str


@dataclass(frozen=True)
class Write:
    path: str
    content: bytes


Step = FillSave | SetAside | Remove | Write


def plan(drive: Path, tree: Tree) -> list[Step]:
    _check_layout(drive)
    steps: list[Step] = []
    # First, while the free space is in one piece: the slots rely on lying where they seem to.
    missing = SAVE_SIZE - _size(drive / SAVE_FILE)
    if missing > 0:
        steps.append(FillSave(SAVE_FILE, missing))
    theirs = list(_owners_files(drive))
    steps += [SetAside(path, _unused_name(drive, path)) for path in theirs]
    steps += [Remove(path) for path in _stale(drive, tree, theirs)]
    # The board restarts after any write, so code.py must not arrive before what it imports.
    for path in sorted(tree, key=lambda path: (path == "code.py", path)):
        file = drive / path
        moved = any(PurePosixPath(path).is_relative_to(other) for other in theirs)
        if moved or not file.is_file() or file.read_bytes() != tree[path]:
            steps.append(Write(path, tree[path]))
    return steps


def room_needed(drive: Path, steps: list[Step], cluster: int) -> int:
    """The most free space, in bytes, that the steps take up at any moment."""

    def clusters(size: int) -> int:
        return -(-size // cluster)

    moved = [step.path for step in steps if isinstance(step, SetAside)]

    def stays(path: PurePosixPath) -> bool:
        return (drive / path).exists() and not any(map(path.is_relative_to, moved))

    used = peak = 0
    new_paths = set()
    for step in steps:
        path = PurePosixPath(step.new_path if isinstance(step, SetAside) else step.path)
        new_paths |= {place for place in (path, *path.parents) if not stays(place)}
        old = clusters(_size(drive / path)) if stays(path) else 0
        if isinstance(step, FillSave):
            used += clusters(SAVE_SIZE) - old
        elif isinstance(step, Remove):
            used -= old
        elif isinstance(step, Write):
            used += clusters(len(step.content))
            peak = max(peak, used)
            used -= old
        peak = max(peak, used)
    entries = Counter(path.parent for path in new_paths)
    folders = sum(clusters((count + 1) * _ENTRY_BYTES) for count in entries.values())
    return (peak + folders) * cluster


def _size(file: Path) -> int:
    return file.stat().st_size if file.is_file() else 0


def _check_layout(drive: Path) -> None:
    for path in ("lib", "save", SET_ASIDE, PACKAGE, LIBRARY, SAVE_FILE, PARTIAL):
        place = drive / path
        folder = path not in (SAVE_FILE, PARTIAL)
        if place.is_symlink() or place.exists() and place.is_dir() != folder:
            kind = "folder" if folder else "file"
            raise UserError(f"{place} is in the way of a {kind} of that name; rename or remove it")


def _is_litter(place: Path) -> bool:
    """macOS leaves these beside the files that it touches."""
    return place.name.startswith("._") or place.name == ".DS_Store"


def _is_our_module(place: Path) -> bool:
    return place.is_file() and is_ours(place.read_bytes())


def _owners_files(drive: Path) -> Iterator[str]:
    for path in ("code.py", "selftest.py"):
        if (drive / path).exists() and not _is_our_module(drive / path):
            yield path
    yield from (path for path in _RIVALS if (drive / path).exists())
    for place in (drive / LIBRARY).glob("*"):
        if not (_is_our_module(place) or _is_litter(place) or place.name == "LICENSE"):
            yield LIBRARY
            break


def _unused_name(drive: Path, path: str) -> str:
    first = name = PurePosixPath(SET_ASIDE, path)
    number = 1
    while (drive / name).exists():
        number += 1
        name = first.with_stem(f"{first.stem}-{number}")
    return str(name)


def _stale(drive: Path, tree: Tree, theirs: list[str]) -> Iterator[str]:
    """Whatever else is in our two folders, with a folder's contents before the folder."""
    folders = {str(parent) for path in tree for parent in PurePosixPath(path).parents}
    if (drive / PARTIAL).exists():
        yield PARTIAL
    for folder in (PACKAGE, LIBRARY):
        if folder not in theirs:
            for place in sorted((drive / folder).rglob("*"), reverse=True):
                path = place.relative_to(drive).as_posix()
                if place.is_symlink() or path not in (folders if place.is_dir() else tree):
                    yield path
