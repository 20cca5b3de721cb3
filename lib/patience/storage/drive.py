"""Slots in one file on the CIRCUITPY drive, written without touching the file system's own data.

Flushing, closing or growing a file rewrites the directory, and a power cut then can wipe the
whole drive. So the file is made once, stays open, and is only ever overwritten in place.
"""

from __future__ import annotations

import os

import storage

from patience import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

PATH = "/save/slots.bin"
SLOTS = 63
_SECTOR = 4096
SIZE = (SLOTS + 2) * _SECTOR  # a spare sector at each end keeps erases off other files
_NO_SUCH_FILE = 2


def slot_of(sequence: int) -> int:
    """Saves go to every other slot: the file is not aligned, so neighbours share a sector."""
    return sequence * 2 % SLOTS


class Drive:
    def __init__(self) -> None:
        self.broken = False
        self._file: BinaryIO | None = None
        self._writable = False

    def read(self, slot: int, offset: int, size: int) -> bytes:
        """Bytes of a slot, with zeros for any that cannot be read."""
        data = bytearray(size)
        try:
            self._file = self._file or open(PATH, "rb")
            self._file.seek((slot + 1) * _SECTOR + offset)
            self._file.readinto(data)  # type: ignore[attr-defined]
        except OSError as error:
            # Writing on top of saves that could not be read might bury a newer one.
            self.broken = self.broken or error.args[0] != _NO_SUCH_FILE
        return bytes(data)

    def done_reading(self) -> None:
        if self._file and not self._writable:
            self._file.close()
            self._file = None

    def write(self, slot: int, frame: bytes) -> bool:
        """False while a computer holds the drive, and for good once it is `broken`."""
        if self.broken:
            return False
        try:
            if not self._writable:
                try:
                    storage.remount("/", readonly=False)
                except RuntimeError:
                    return False
                if not _complete():
                    load("storage.create").create()
                self._file = open(PATH, "r+b")
                self._writable = True
            assert self._file
            self._file.seek((slot + 1) * _SECTOR)
            self._file.write(frame)
            os.sync()
        except OSError as error:
            print("Cannot save to the drive:", error)
            self.broken = True
        return not self.broken


def _complete() -> bool:
    try:
        return os.stat(PATH)[6] >= SIZE
    except OSError:
        return False
