"""The page keeps only the newest frame. The board's own scan reads it, or a whole slots.bin."""

from __future__ import annotations

import struct
from binascii import crc32

from patience.host import Saves
from patience.storage import (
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
    from typing import Any

_BLANK = crc32(bytes(HEADER_SIZE))  # the mark of an empty slot
_TROUBLES = {
    "": "It holds no save.",
    "lost": "It is damaged, or not this game's.",
    "newer": "A newer Pocket Patience wrote it.",
}


class Kept(Saves):
    frame = b""
    fresh = False  # the page has yet to store it
    least = 0  # a sequence number that outranks any save in a board's nvm
    # For the scan.
    slots, sequence, broken = SLOTS, 0, False

    def load(self, read: Any) -> Any:
        self.spread()
        return _scan(self, read)

    def save(self, frame: memoryview, digest: int, need: int) -> str:
        self.keep(frame, VERSION, 0)
        return ""

    def keep(self, frame: memoryview | bytearray, version: int, sequence: int) -> None:
        length, sequence = len(frame) - HEADER_SIZE, max(sequence, self.sequence, self.least) + 1
        struct.pack_into(HEADER, frame, 0, MAGIC, version, length, sequence, _BLANK, _BLANK)
        checksum = crc32(frame[:CHECKSUM_AT], crc32(frame[HEADER_SIZE:]))
        struct.pack_into("<I", frame, CHECKSUM_AT, checksum)
        self.frame, self.sequence, self.fresh = bytes(frame), sequence, True

    def spread(self) -> None:
        """Write the save file, blank but for the frame."""
        sequence = int.from_bytes(self.frame[8:12], "little")
        with open(PATH, "wb") as file:
            file.seek(FILE_SIZE - 1)
            file.write(b"\0")
            file.seek((sequence * STRIDE % SLOTS + 1) * SLOT_SIZE)
            file.write(self.frame[:SLOT_SIZE])


def _scan(kept: Any, read: Any) -> Any:
    from patience.storage.scan import scan

    return scan(kept, read)


def examine(size: int) -> tuple[bytearray, str]:
    """The newest good frame of the save file, and what is wrong with the file, if anything."""
    from patience.player.reading import decode

    if size != FILE_SIZE and size != SMALL_FILE_SIZE:
        return bytearray(), f"It has {size} bytes, where slots.bin has {FILE_SIZE}."
    frame, trouble = _scan(Kept(), lambda frame: decode(frame) and bytearray(frame))
    if not frame:
        return bytearray(), _TROUBLES[trouble]
    return frame, trouble and "Its last save is damaged, so this is the one before."
