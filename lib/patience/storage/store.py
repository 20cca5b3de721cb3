"""Finds the newest good save on the drive or in nvm, and writes the next one."""

from __future__ import annotations

import microcontroller

from patience.storage.drive import SLOTS, Drive, slot_of
from patience.storage.frame import (
    HEADER_SIZE,
    LIMIT,
    MAGIC,
    NEXT_SPOILT,
    VERSION,
    fields,
    intact,
    seal,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_NVM = SLOTS  # as a slot number


class Store:
    def __init__(self) -> None:
        self.drive = Drive()
        self.nvm = getattr(microcontroller, "nvm", None)
        self.sequence = 0
        self._spoilt: list[int] = []

    def load(self, accept: Callable[[bytes], bool]) -> str:
        """Offer payloads, newest first, until one is accepted. Returns the trouble, if any."""
        found = []
        used = []
        for slot in range(SLOTS + (1 if self.nvm else 0)):
            header = self._read(slot, 0, HEADER_SIZE)
            if header.startswith(MAGIC):
                found.append((fields(header)[3], slot))
            elif slot != _NVM and header != bytes(HEADER_SIZE):
                used.append(slot)
        found.sort()
        trouble = ""
        rejected = []
        newest = flags = self.sequence = 0
        while found and not newest:
            sequence, slot = found.pop()
            header = self._read(slot, 0, HEADER_SIZE)
            version, flags, length, _ = fields(header)
            payload = self._read(slot, HEADER_SIZE, min(length, LIMIT - HEADER_SIZE))
            if intact(header, payload):
                self.sequence = max(self.sequence, sequence)
                if version > VERSION:
                    trouble = "newer"
                if trouble or accept(payload):
                    newest = sequence
                    break
            rejected.append(sequence)
            used.append(slot)
        self.drive.done_reading()
        self._spoilt = used
        # A sequence number far ahead is itself damage, and may belong to any old save.
        later = [sequence for sequence in rejected if sequence <= newest + SLOTS]
        self.sequence = max(later + [self.sequence])
        if not newest:
            return "lost" if used else ""
        if later or (slot_of(newest + 1) in used and not flags & NEXT_SPOILT):
            return trouble or "damaged"
        return trouble

    def _read(self, slot: int, offset: int, size: int) -> bytes:
        if slot == _NVM:
            assert self.nvm
            return bytes(self.nvm[offset : offset + size]) if size else b""
        return self.drive.read(slot, offset, size)

    def _sealed(self, payload: bytes) -> bytes:
        spoilt = slot_of(self.sequence + 2) in self._spoilt
        return seal(payload, self.sequence + 1, NEXT_SPOILT if spoilt else 0)

    def to_drive(self, payload: bytes) -> bool:
        slot = slot_of(self.sequence + 1)
        if not self.drive.write(slot, self._sealed(payload)):
            return False
        self.sequence += 1
        if slot in self._spoilt:
            self._spoilt.remove(slot)
        return True

    def to_nvm(self, payload: bytes) -> bool:
        """Each call wears the one erase block that nvm has, and a cut during it empties that."""
        if not self.nvm:
            return False
        frame = self._sealed(payload)
        try:
            self.nvm[: len(frame)] = frame
        except (OSError, RuntimeError, ValueError) as error:
            print("Cannot save to nvm:", error)
        if self.nvm[: len(frame)] != frame:
            self.nvm = None
            return False
        self.sequence += 1
        return True
