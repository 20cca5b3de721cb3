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

from patience.boot import boot_decides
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
    from io import BufferedRandom

_ATTEMPTS = 6  # two at each of three slots
_NVM_PIECE = 64  # to read nvm is to copy it, so it is read in small pieces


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
        self.boot_decides = boot_decides()
        # Its owner has left the drive to a computer, which may be slow to mount it, or asleep.
        self.lent = self.boot_decides and not self.writable
        self._read_back = bytearray(BLOCK)
        self.broken = False  # the drive has failed, and is left alone until the next start
        self.written = False  # since the start
        self._file: BufferedRandom | None = None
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

    @property
    def writable(self) -> bool:
        return not storage.getmount("/").readonly

    def held(self) -> bool:
        """Whether a computer holds the drive. It does until it ejects it or the board is reset.

        Ask only with the cable out: CircuitPython 10 answers by offering an ejected drive again.
        """
        try:
            storage.remount("/", readonly=True)
        except RuntimeError:
            return True
        return False

    def take(self) -> bool:
        """Whether the game may write to the drive, after asking for it if need be."""
        if self.broken or self.lent:
            return False
        try:
            # CircuitPython 9 refuses a remount on USB, even one that would change nothing.
            if not self.writable:
                storage.remount("/", readonly=False)
        except RuntimeError:
            return False
        return True

    def open(self) -> None:
        """Once the drive is taken. A file that is not `complete` takes seconds to make."""
        try:
            if not self.complete:
                _create(FILE_SIZE if self.slots == SLOTS else SMALL_FILE_SIZE)
                self.complete = True
            self._file = open(PATH, "r+b")
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        print("Cannot save to the drive:", error)
        self.broken = True

    def _seal(self, frame: memoryview, digest: int) -> None:
        length = len(frame) - HEADER_SIZE
        struct.pack_into(
            HEADER, frame, 0, MAGIC, VERSION, length, self.sequence, self.slot_mark, self.nvm_mark
        )
        struct.pack_into("<I", frame, CHECKSUM_AT, crc32(frame[:CHECKSUM_AT], digest))

    def to_drive(self, frame: memoryview, digest: int) -> bool:
        """False until the file is open, and for good once the drive is `broken`."""
        file = self._file
        if self.broken or not file or len(frame) > SLOT_SIZE:
            return False
        try:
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
                    file.readinto(self._read_back)
                    if frame[start : start + BLOCK] != self._read_back:
                        break
                else:
                    self.in_nvm = False
                    self.written = True
                    return True
            raise OSError("it does not keep what is written")
        except OSError as error:
            self._give_up(error)
            return False

    def to_nvm(self, frame: memoryview, digest: int) -> bool:
        """Each call wears the one erase block that nvm has, and a cut during it empties that."""
        if self.nvm:
            self._seal(frame, digest)
            try:
                self.nvm[: len(frame)] = frame
                for start in range(0, len(frame), _NVM_PIECE):
                    if frame[start : start + _NVM_PIECE] != self.nvm[start : start + _NVM_PIECE]:
                        break
                else:
                    self.nvm_mark = crc32(frame[:HEADER_SIZE])
                    self.in_nvm = True
                    return True
            except (OSError, RuntimeError, ValueError) as error:
                print("Cannot save to nvm:", error)
            self.nvm = None
        return False
