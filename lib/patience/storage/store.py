"""Writes a frame to the next slot of the save file, or to nvm.

Flushing, closing or growing a file rewrites its directory, and a power cut then can wipe the
whole drive. So the file is made once, stays open, and is only ever overwritten in place.
"""

from __future__ import annotations

import os
import struct
from binascii import crc32

import microcontroller
import storage

from patience.storage import (
    BLOCK,
    CHECKSUM_AT,
    FILE_SIZE,
    HEADER,
    HEADER_SIZE,
    MAGIC,
    PATH,
    SLOT_SIZE,
    SLOTS,
    SMALL_FILE_SIZE,
    STRIDE,
    VERSION,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_ATTEMPTS = 6  # two at each of three slots


def _create(wanted: int) -> None:
    """Make the save file where the installer has not, or complete one that was cut off."""
    try:
        size = os.stat(PATH)[6]
    except OSError:
        size = 0
    drive = os.statvfs("/")
    if drive[0] * drive[4] < wanted - size + 2 * drive[0]:
        raise OSError("no room for the save file")
    try:
        os.mkdir(PATH[: PATH.rfind("/")])
    except OSError:
        pass  # it is there already, or else the open below says what is wrong
    with open(PATH, "r+b" if size else "wb") as file:
        file.seek(size)
        zeros = bytes(BLOCK)
        while size < wanted:
            size += file.write(zeros[: wanted - size])
    os.sync()


class Store:
    """`digest`, wherever it is asked for, is the CRC-32 of the frame's payload."""

    def __init__(self) -> None:
        self.nvm = microcontroller.nvm
        self.broken = False  # the drive has failed, and is left alone until the next start
        self._file: BinaryIO | None = None
        # The scan sets these.
        self.complete = False  # the file exists, at its full size
        self.slots = SLOTS
        self.in_nvm = False  # that is where the newest save is
        self.sequence = 0  # of the drive's last save; one in nvm repeats it, and wins the tie
        # A mark is the CRC-32 of the header that a place holds. Each save notes those of the two
        # places where the next may go, so the scan can tell that a later save was begun.
        self.slot_mark = self.nvm_mark = 0

    @property
    def has_drive(self) -> bool:
        return self._file is not None

    def held(self) -> bool:
        """Whether a computer holds the drive. It does until it ejects it or the board is reset."""
        try:
            storage.remount("/", readonly=storage.getmount("/").readonly)
        except RuntimeError:
            return True
        return False

    def _seal(self, frame: memoryview, digest: int) -> None:
        length = len(frame) - HEADER_SIZE
        struct.pack_into(
            HEADER, frame, 0, MAGIC, VERSION, length, self.sequence, self.slot_mark, self.nvm_mark
        )
        struct.pack_into("<I", frame, CHECKSUM_AT, crc32(frame[:CHECKSUM_AT], digest))

    def to_drive(self, frame: memoryview, digest: int) -> bool:
        """False while a computer holds the drive, and for good once it is `broken`."""
        if self.broken or len(frame) > SLOT_SIZE:
            return False
        try:
            if not self._file:
                try:
                    storage.remount("/", readonly=False)
                except RuntimeError:
                    return False
                if not self.complete:
                    _create(FILE_SIZE if self.slots == SLOTS else SMALL_FILE_SIZE)
                self._file = open(PATH, "r+b")
            file = self._file
            # The firmware takes a half-erased block for blank, and so spoils the first write
            # after a power cut. A slot that fails twice is worn out.
            for attempt in range(_ATTEMPTS):
                if not attempt & 1:
                    file.seek(((self.sequence + 2) * STRIDE % self.slots + 1) * SLOT_SIZE)
                    self.slot_mark = crc32(file.read(HEADER_SIZE))
                    self.sequence += 1
                    self._seal(frame, digest)
                start = (self.sequence * STRIDE % self.slots + 1) * SLOT_SIZE
                file.seek(start)
                file.write(frame)
                os.sync()
                file.seek(start)
                for start in range(0, len(frame), BLOCK):
                    if frame[start : start + BLOCK] != file.read(BLOCK):
                        break
                else:
                    self.in_nvm = False
                    return True
            raise OSError("it does not keep what is written")
        except OSError as error:
            print("Cannot save to the drive:", error)
            self.broken = True
            return False

    def to_nvm(self, frame: memoryview, digest: int) -> bool:
        """Each call wears the one erase block that nvm has, and a cut during it empties that."""
        if self.nvm:
            self._seal(frame, digest)
            try:
                self.nvm[: len(frame)] = bytes(frame)
                if frame == self.nvm[: len(frame)]:
                    self.nvm_mark = crc32(frame[:HEADER_SIZE])
                    self.in_nvm = True
                    return True
            except (OSError, RuntimeError, ValueError) as error:
                print("Cannot save to nvm:", error)
            self.nvm = None
        return False
