"""An open binary file on the simulated drive, buffered as FatFs buffers it."""

import errno
from typing import Self

from patience_tools.firmware.drive import CLUSTER
from patience_tools.simulator.blocks import BLOCK
from patience_tools.simulator.chip import Supply
from patience_tools.simulator.drive import FILE_BLOCKS, FOLDER, FlashDrive, failure


class File:
    """Whole blocks go to the device at once. Part of one waits here, even through `os.sync()`."""

    def __init__(self, drive: FlashDrive, supply: Supply, path: str, mode: str) -> None:
        supply.check()
        if "b" not in mode:
            raise NotImplementedError("the simulated drive has binary files only")
        self._writable = mode[0] != "r" or "+" in mode
        self._readable = mode[0] == "r" or "+" in mode
        if self._writable:
            drive.check_writable()
        if drive.entries.get(path) == FOLDER:
            raise failure(errno.ENOENT if mode[0] == "r" else errno.EACCES)
        if mode[0] == "w" or (mode[0] == "a" and path not in drive.entries):
            drive.create(path)
        self._first, self._size = drive.entry(path)
        self._drive, self._supply, self._path = drive, supply, path
        self._position = self._size if mode[0] == "a" else 0
        self._pending: tuple[int, bytes] | None = None
        self._changed = self._grown = self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check(self, allowed: bool = True) -> None:
        self._supply.check()
        if self._closed:
            raise failure(errno.EINVAL)
        if not allowed:
            raise failure(errno.EACCES)

    def _block(self, number: int) -> bytes:
        if self._pending and self._pending[0] == number:
            return self._pending[1]
        self._write_pending()
        return self._drive.read(self._first + number)

    def _write_pending(self) -> None:
        if self._pending:
            (number, data), self._pending = self._pending, None
            self._drive.write(self._first + number, data)

    def _grow(self, size: int) -> None:
        if size > self._size:
            if -(-size // CLUSTER) > -(-self._size // CLUSTER):
                if self._drive.full or size > FILE_BLOCKS * BLOCK:
                    raise failure(errno.ENOSPC)
                self._grown = True
            self._size = size
            self._changed = True

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = 0) -> int:
        self._check()
        position = max(0, offset + (0, self._position, self._size)[whence])
        if self._writable and not self._drive.full:
            self._grow(position)  # FatFs lengthens the file, with whatever the flash held
        self._position = min(position, self._size)
        return self._position

    def read(self, size: int = -1) -> bytes:
        self._check(self._readable)
        start = self._position
        end = self._size if size < 0 else min(self._size, start + size)
        if end <= start:
            return b""
        data = b"".join([self._block(n) for n in range(start // BLOCK, -(-end // BLOCK))])
        self._position = end
        return data[start % BLOCK :][: end - start]

    def readinto(self, buffer: bytearray, size: int | None = None) -> int:
        view = memoryview(buffer).cast("B")[:size]
        data = self.read(len(view))
        view[: len(data)] = data
        return len(data)

    def write(self, buffer: bytes) -> int:
        self._check(self._writable)
        data = memoryview(buffer).tobytes()
        done = 0
        while done < len(data):
            number, skip = divmod(self._position, BLOCK)
            part = data[done : done + BLOCK - skip]
            self._grow(self._position + len(part))
            self._changed = True
            if len(part) == BLOCK:
                if self._pending and self._pending[0] == number:
                    self._pending = None
                self._drive.write(self._first + number, part)
            else:
                old = self._block(number)
                self._pending = (number, old[:skip] + part + old[skip + len(part) :])
            self._position += len(part)
            done += len(part)
        return done

    def flush(self) -> None:
        self._check()
        if self._changed:
            self._write_pending()
            self._drive.commit(self._path, [self._first, self._size], self._grown)
            self._changed = self._grown = False

    def close(self) -> None:
        if not self._closed:
            try:
                self.flush()
            finally:
                self._closed = True
