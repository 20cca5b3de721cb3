"""Finds the newest good save at start-up, on the drive or in nvm."""

from __future__ import annotations

import os
import struct
from binascii import crc32

from microcontroller import nvm

from patience.storage import (
    CHECKSUM_AT,
    FEW_SLOTS,
    FILE_SIZE,
    HEADER,
    HEADER_SIZE,
    MAGIC,
    PATH,
    SLOT_SIZE,
    SLOTS,
    SMALL_FILE_SIZE,
    STRIDE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

    from patience.host import Saved
    from patience.storage.store import Store

_NVM = SLOTS  # as a slot number, which sorts after the drive's
_SMALL_DRIVE = 700_000
_NO_SUCH_FILE = 2
_ERASED = 0xFF
_CUT_OFF = b"\x55"  # for the missing end of a file, which may have held saves and so is not blank


def scan(store: Store, read: Callable[[memoryview], Saved | None]) -> tuple[Saved | None, str]:
    """As `Saves.load`. It readies the store for the next save."""
    file = None
    size = 0
    try:
        file = open(PATH, "rb")
        size = file.seek(0, 2)
    except OSError as error:
        # Writing on top of saves that could not be read might bury a newer one.
        store.broken = store.broken or error.args[0] != _NO_SUCH_FILE
    drive = os.statvfs("/")
    if size == SMALL_FILE_SIZE or size < SMALL_FILE_SIZE and drive[0] * drive[2] < _SMALL_DRIVE:
        store.slots = FEW_SLOTS
    store.complete = size == SMALL_FILE_SIZE or size >= FILE_SIZE
    try:
        return _newest(store, file, read)
    finally:
        if file:
            file.close()


def _read(store: Store, file: BinaryIO | None, slot: int, size: int) -> bytes:
    """The start of a slot, with zeros for what cannot be read."""
    data = b""
    filler = b"\0"
    try:
        if slot == _NVM:
            data = bytes(nvm[:size]) if nvm else b""
        elif file:
            file.seek((slot + 1) * SLOT_SIZE)
            data = file.read(size)
            filler = _CUT_OFF
    except OSError:
        store.broken = True
    return data if len(data) == size else data + filler * (size - len(data))


def _newest(
    store: Store, file: BinaryIO | None, read: Callable[[memoryview], Saved | None]
) -> tuple[Saved | None, str]:
    found = []
    used = False
    for slot in list(range(store.slots)) + [_NVM]:
        header = _read(store, file, slot, HEADER_SIZE)
        if header.startswith(MAGIC):
            found.append((struct.unpack_from(HEADER, header)[3], slot))
        # Other programs use nvm too, so only our own frame there counts.
        used = used or (header.startswith(MAGIC) if slot == _NVM else any(header))
    found.sort()
    store.sequence = 0
    store.stale = False
    player = None
    trouble = ""
    while found and not player and trouble != "newer":
        sequence, slot = found.pop()
        if frame := _intact(store, file, slot):
            store.sequence = max(store.sequence, sequence)
            slot_mark, nvm_mark = struct.unpack_from(HEADER, frame)[4:]
            try:
                player = read(frame)
                store.stale = player is not None and slot == _NVM
                trouble = trouble if player else "newer"
            except ValueError:
                trouble = "damaged"
    following = (store.sequence + 1) * STRIDE % store.slots
    store.slot_mark = crc32(_read(store, file, following, HEADER_SIZE))
    store.nvm_mark = crc32(header)  # nvm was read last
    if not player:
        return None, trouble if trouble == "newer" else "lost" if used or store.broken else ""
    torn = store.nvm_mark != nvm_mark and _remnant(header) and not _intact(store, file, _NVM)
    return player, "damaged" if torn or store.slot_mark != slot_mark else trouble


def _remnant(header: bytes) -> bool:
    """Whether nvm seems to have held a frame, and is neither blank nor another program's.

    A cut erase or write leaves more bits set, never fewer. One byte may be worse off than that.
    """
    alike = [byte for byte, ours in zip(header, MAGIC) if byte & ours == ours]
    return len(alike) >= len(MAGIC) - 1 and min(header) < _ERASED


def _intact(store: Store, file: BinaryIO | None, slot: int) -> memoryview | None:
    """The frame in a slot, if its checksum is right."""
    length = struct.unpack_from(HEADER, _read(store, file, slot, HEADER_SIZE))[2]
    frame = memoryview(_read(store, file, slot, min(HEADER_SIZE + length, SLOT_SIZE)))
    checksum = crc32(frame[:CHECKSUM_AT], crc32(frame[HEADER_SIZE:]))
    return frame if checksum == struct.unpack_from("<I", frame, CHECKSUM_AT)[0] else None
