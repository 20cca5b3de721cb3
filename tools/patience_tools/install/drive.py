"""Carries out an installation: onto a drive, or into a zip file."""

import errno
import io
import os
import time
import zipfile
from pathlib import Path

from tqdm import tqdm

from patience_tools.errors import UserError
from patience_tools.install import volumes
from patience_tools.install.plan import (
    PARTIAL,
    FillSave,
    Remove,
    SetAside,
    Step,
    Write,
    plan,
    room_needed,
)
from patience_tools.install.tree import Tree

_FLUSH_SECONDS = 2  # the board empties its write cache about once a second
_READ_ONLY = (
    "is read-only. The game holds the drive once it has been played on battery:"
    " leave the board plugged in, press its reset button, and try again"
)


def install(drive: Path, tree: Tree) -> list[Step]:
    """Make the drive hold the tree, and return the steps that it took."""
    steps = plan(drive, tree)
    if not steps:
        return steps
    volume = volumes.volume_of(drive)
    if volume.read_only:
        raise UserError(f"{drive} {_READ_ONLY}")
    needed = room_needed(drive, steps, volume.cluster)
    if needed > volume.free:
        raise UserError(
            f"{drive} is too full: the game needs {-(-needed // 1024)} KB, and"
            f" {volume.free // 1024} KB are free. Remove some files, and empty the drive's trash"
        )
    for step in tqdm(steps, unit="file", disable=None, leave=False):
        try:
            _take(drive, step)
        except OSError as error:
            if error.errno == errno.EROFS:
                raise UserError(f"{drive} {_READ_ONLY}") from error
            raise UserError(
                f"stopped at {drive / step.path}: {error.strerror or error}."
                " Nothing is lost; run the same command again to finish"
            ) from error
    if os.path.ismount(drive):
        if hasattr(os, "sync"):
            os.sync()
        time.sleep(_FLUSH_SECONDS)
    return steps


def _take(drive: Path, step: Step) -> None:
    place = drive / step.path
    match step:
        case FillSave(missing=missing):
            _write(place, "ab", bytes(missing))
        case SetAside(new_path=new_path):
            (drive / new_path).parent.mkdir(parents=True, exist_ok=True)
            place.rename(drive / new_path)
        case Remove() if place.is_dir() and not place.is_symlink():
            place.rmdir()
        case Remove():
            place.unlink(missing_ok=True)
        case Write(content=content):
            place.parent.mkdir(parents=True, exist_ok=True)
            _write(drive / PARTIAL, "wb", content)
            os.replace(drive / PARTIAL, place)
    if isinstance(step, FillSave | Write):
        # On FAT, macOS keeps a file's attributes in a twin of 4 KB.
        place.with_name("._" + place.name).unlink(missing_ok=True)


def _write(place: Path, mode: str, content: bytes) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    with open(place, mode) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def write_zip(target: Path, tree: Tree) -> None:
    """The same bytes for the same tree, with code.py last."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(tree, key=lambda path: (path == "code.py", path)):
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, tree[path], zipfile.ZIP_DEFLATED)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(buffer.getvalue())
