"""The writable part of CIRCUITPY: which blocks FatFs rewrites, and when.

The blocks lie where they do on a PyBadge's FAT12 drive, but the directories in them are in a
simpler format, and every file gets an unfragmented 512 KB of its own.
"""

import errno
import json
import os
import posixpath
import zlib

from patience_tools.firmware.drive import Drive
from patience_tools.simulator.blocks import BLOCK, Blocks

# The first sector holds the boot record, the FAT and the start of the root directory.
FAT_BLOCK = 1
ROOT_BLOCK = 7
SUBDIRECTORY_BLOCK = 51
FIRST_FILE_BLOCK = 53  # five blocks into a sector that it shares with its directory
FILE_BLOCKS = 1024
BOOT_RECORD = b"\xeb\xfe\x90MSDOS5.0".ljust(BLOCK - 2, b"\0") + b"\x55\xaa"
FOLDER = [0, 0]

Entries = dict[str, list[int]]  # each path's first block and size


def failure(code: int) -> OSError:
    """A plain OSError, since the firmware has none of its subclasses."""
    error = OSError()
    error.args = (code, os.strerror(code))
    error.errno, error.strerror = error.args
    return error


def directory_block(path: str) -> int:
    return ROOT_BLOCK if posixpath.dirname(path) == "/" else SUBDIRECTORY_BLOCK


def encode(entries: Entries, block: int) -> bytes:
    mine = {path: entry for path, entry in entries.items() if directory_block(path) == block}
    text = json.dumps(mine).encode().ljust(BLOCK - 4)
    if len(text) > BLOCK - 4:
        raise failure(errno.ENOSPC)
    return text + zlib.crc32(text).to_bytes(4)


def stored_entries(blocks: Blocks) -> Entries:
    """The directories as the chip has them. A damaged one has lost its files."""
    entries: Entries = {}
    for block in (ROOT_BLOCK, SUBDIRECTORY_BLOCK):
        data = blocks.chip.read(block * BLOCK, BLOCK)
        if zlib.crc32(data[:-4]).to_bytes(4) != data[-4:]:
            break
        entries |= json.loads(data[:-4])
    return entries


class FlashDrive(Drive):
    def __init__(self, blocks: Blocks) -> None:
        super().__init__()
        self.blocks = blocks
        self.entries: Entries = {}
        self.fail_reads = False
        self.fail_writes = False

    def mount(self) -> None:
        self.blocks.power_on()
        self.entries = stored_entries(self.blocks)
        self.writable = self.held = self.mounted = False

    def entry(self, path: str) -> list[int]:
        if path not in self.entries:
            raise failure(errno.ENOENT)
        return self.entries[path]

    def read(self, block: int) -> bytes:
        if self.fail_reads:
            raise failure(errno.EIO)
        return self.blocks.read(block)

    def write(self, block: int, data: bytes) -> None:
        if self.fail_writes:
            raise failure(errno.EIO)
        self.blocks.write(block, data)

    def commit(self, path: str, entry: list[int] | None, allocated: bool) -> None:
        """Write a directory entry, or remove it for None. `allocated` if clusters changed hands."""
        entries = {other: old for other, old in self.entries.items() if other != path}
        if entry is not None:
            entries[path] = entry
        block = directory_block(path)
        data = encode(entries, block)
        if allocated:
            self.write(FAT_BLOCK, bytes(BLOCK))
        self.write(block, data)
        self.entries = entries
        self.blocks.flush()

    def _check_new(self, path: str) -> None:
        self.check_writable()
        parent = posixpath.dirname(path)
        if parent != "/" and self.entries.get(parent) != FOLDER:
            raise failure(errno.ENOENT)

    def mkdir(self, path: str) -> None:
        self._check_new(path)
        if path in self.entries or path == "/":
            raise failure(errno.EEXIST)
        if self.full:
            raise failure(errno.EACCES)  # what FatFs's FR_DENIED becomes
        self.commit(path, FOLDER, True)

    def remove(self, path: str) -> None:
        self.check_writable()
        if self.entry(path) == FOLDER:
            raise failure(errno.EISDIR)
        self.commit(path, None, True)

    def create(self, path: str) -> None:
        """Make an empty file, or empty the one that is there."""
        self._check_new(path)
        first = self.entries[path][0] if path in self.entries else self.free_extent()
        self.commit(path, [first, 0], path in self.entries)

    def free_extent(self) -> int:
        used = {first for first, _ in self.entries.values()}
        first = FIRST_FILE_BLOCK
        while first in used:
            first += FILE_BLOCKS
        return first
