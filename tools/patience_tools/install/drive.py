"""Carries out a plan's steps on a drive."""

import errno
import os
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from tqdm import tqdm

from patience_tools.errors import UserError
from patience_tools.install import volumes
from patience_tools.install.advice import locked
from patience_tools.install.draft import Step, is_litter
from patience_tools.install.ownership import PARTIAL

_FLUSH_SECONDS = 2  # the board empties its write cache about once a second
_ENTRY_BYTES = 128  # in a FAT folder, for a name of up to 39 characters


def check_room(drive: Path, steps: list[Step], advice: str = "") -> None:
    volume = volumes.volume_of(drive)
    needed = room_needed(drive, steps, volume.cluster)
    if needed > volume.free:
        raise UserError(
            f"{drive} is too full: the game needs {-(-needed // 1024)} KB, and"
            f" {volume.free // 1024} KB are free. Remove some files, and empty the drive's trash"
            + advice
        )


def room_needed(drive: Path, steps: list[Step], cluster: int) -> int:
    """The most free space, in bytes, that the steps take up at any moment."""

    def clusters(size: int) -> int:
        return -(-size // cluster)

    used = peak = 0
    new_paths = set()
    for step in steps:
        old, new = step.old_size or 0, len(step.content)
        if step.action == "append":
            new += old
        used += clusters(new) - clusters(old)
        # A file that is written anew keeps its old clusters until it is whole.
        peak = max(peak, used + (clusters(old) if step.action == "write" else 0))
        if step.old_size is None and step.action != "remove":
            place = drive / (step.new_path or step.path)
            new_paths |= {place, *(folder for folder in place.parents if not folder.exists())}
    entries = Counter(place.parent for place in new_paths)
    return (peak + sum(clusters((n + 1) * _ENTRY_BYTES) for n in entries.values())) * cluster


def check_writable(drive: Path) -> None:
    if volumes.volume_of(drive).read_only:
        raise locked(drive)


def carry_out(drive: Path, steps: list[Step], done: Callable[[Step], None]) -> None:
    """`done` hears of each step at once, so that the owner is told even if the next one fails."""
    for step in tqdm(steps, unit="file", disable=None, leave=False):
        try:
            _take(drive, step)
        except OSError as error:
            if error.errno == errno.EROFS:
                raise locked(drive) from error
            raise UserError(
                f"stopped at {drive / step.path}: {error.strerror or error}."
                " Nothing is lost; run the same command again to finish"
            ) from error
        done(step)
    if os.path.ismount(drive):
        if hasattr(os, "sync"):
            os.sync()
        time.sleep(_FLUSH_SECONDS)


def _take(drive: Path, step: Step) -> None:
    place, target = drive / step.path, drive / (step.new_path or step.path)
    if step.action != "remove":
        target.parent.mkdir(parents=True, exist_ok=True)
    if step.action == "append":
        _write(place, "ab", step.content)
    elif step.action == "write":
        _write(drive / PARTIAL, "wb", step.content)
        os.replace(drive / PARTIAL, place)
    elif step.action == "move":
        place.rename(target)
        if _twin(place).exists():
            _twin(place).rename(_twin(target))
    elif place.is_dir() and not place.is_symlink():
        for litter in filter(is_litter, list(place.iterdir())):
            litter.unlink(missing_ok=True)
        place.rmdir()
    else:
        place.unlink(missing_ok=True)
    _twin(place).unlink(missing_ok=True)


def _twin(place: Path) -> Path:
    """On FAT, macOS keeps a file's attributes in a twin of 4 KB."""
    return place.with_name("._" + place.name)


def _write(place: Path, mode: str, content: bytes) -> None:
    with open(place, mode) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
