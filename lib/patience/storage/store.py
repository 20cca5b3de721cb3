"""A board's saves: each frame goes to the next slot of the save file, or failing that to nvm.

Flushing, closing or growing a file rewrites its directory, and a power cut then can wipe the
whole drive. So the file is made once, stays open, and is only ever overwritten in place.
"""

from __future__ import annotations

import os
import struct
from binascii import crc32

import storage

from patience.host import NOTHING, Saves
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
    from collections.abc import Callable
    from io import BufferedRandom

    from patience.host import Saved
    from patience.storage.nvm import Fallback

_ATTEMPTS = 6  # two at each of three slots


class Store(Saves):
    def __init__(self, late_flash_cache: bool) -> None:
        from patience.boot import boot_decides

        self.can_lend = boot_decides()
        # Its owner has left the drive to a computer, which may be slow to mount it, or asleep.
        self.lent = self.can_lend and not self.writable
        self.broken = False  # the drive has failed, and is left alone until the next start
        self._late_flash_cache = late_flash_cache
        self._read_back = bytearray(BLOCK)
        self._file: BufferedRandom | None = None
        self._fallback: Fallback | None = None
        # The scan sets these, and `stale` if the newest save is in nvm.
        self.complete = False  # the file exists, at its full size
        self.slots = SLOTS
        self.sequence = 0  # of the drive's last save; one in nvm repeats it, and wins the tie
        # A mark is the CRC-32 of the header that a place holds. Each save notes those of the two
        # places where the next may go, so the scan can tell that a later save was begun.
        self.slot_mark = self.nvm_mark = 0

    def load(self, read: Callable[[memoryview], Saved | None]) -> tuple[Saved | None, str]:
        from patience.storage.scan import scan

        return scan(self, read)

    def start(self, behind_curtain: Callable[[Callable[[], None]], None]) -> None:
        self._behind_curtain = behind_curtain
        if self.writable or not (self.complete or self._fall_back().connected):
            self._open()
        if self.stale or not self._file:
            self._fall_back()

    def _fall_back(self) -> Fallback:
        if not self._fallback:
            from patience.storage.nvm import Fallback

            self._fallback = Fallback(self)
        return self._fallback

    def touch(self) -> bool:
        """The heap is about to grow, and a flash driver may need room in it for its cache."""
        fallback = self._fallback
        if fallback:
            fallback.may_restart = True
        free = self.writable or not (self.lent or fallback and fallback.connected)
        return self._late_flash_cache and free

    def save(self, frame: memoryview, digest: int, need: int) -> str:
        self._open()
        return "" if self.to_drive(frame, digest) else self._fall_back().save(frame, digest, need)

    def tick(self, behind: bool) -> int:
        return self._fallback.tick(behind) if self._fallback else NOTHING

    def restart(self, lend: bool = False) -> None:
        import microcontroller

        from patience.boot import lend_drive

        (lend_drive if lend else microcontroller.reset)()

    @property
    def writable(self) -> bool:
        return not storage.getmount("/").readonly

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

    def _open(self) -> None:
        if self._file or not self.take():
            return
        try:
            if not self.complete:
                from patience.storage.creating import create

                size = FILE_SIZE if self.slots == SLOTS else SMALL_FILE_SIZE
                self._behind_curtain(lambda: create(size))
                self.complete = True
            self._file = open(PATH, "r+b")
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        print("Cannot save to the drive:", error)
        self.broken = True

    def seal(self, frame: memoryview, digest: int) -> None:
        length = len(frame) - HEADER_SIZE
        struct.pack_into(
            HEADER, frame, 0, MAGIC, VERSION, length, self.sequence, self.slot_mark, self.nvm_mark
        )
        struct.pack_into("<I", frame, CHECKSUM_AT, crc32(frame[:CHECKSUM_AT], digest))

    def to_drive(self, frame: memoryview, digest: int) -> bool:
        """False until the file is open, and for good once the drive is `broken`."""
        file = self._file
        if self.broken or not file:
            return False
        try:
            # The firmware takes a half-erased block for blank, and so spoils the first write
            # after a power cut. A slot that fails twice is worn out.
            for attempt in range(_ATTEMPTS):
                if not attempt & 1:
                    file.seek(((self.sequence + 2) * STRIDE % self.slots + 1) * SLOT_SIZE)
                    self.slot_mark = crc32(file.read(HEADER_SIZE))
                    self.sequence += 1
                    self.seal(frame, digest)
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
                    self.stale = False
                    return True
            raise OSError("it does not keep what is written")
        except OSError as error:
            self._give_up(error)
            return False
