"""CIRCUITPY as `open`, `os` and `storage` show it, and who may write to it.

Its files lie in the working folder, outside a small VM's heap. The simulator's subclass keeps
them in a model of the flash.
"""

from __future__ import annotations

import os
from errno import EINVAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

CLUSTER = 1024
_EROFS = 30
_open = open


class Drive:
    def __init__(self) -> None:
        self.writable = False
        self.version = 9  # of the firmware
        self.cable_in = False
        self.mounted = False  # by a computer: until it ejects the drive, or the board is reset
        self.held = False  # and it may write
        self.clusters = 2024
        self.full = False

    readonly = property(lambda self: not self.writable)

    def offer(self) -> None:
        """A computer mounts the drive. If the board's code has it, that is read-only."""
        self.mounted = True
        self.held = self.held or not self.writable

    def eject(self) -> None:
        self.mounted = self.held = False

    def remount(self, mount_path: str, readonly: bool = False) -> None:
        self.getmount(mount_path)
        if self.held or self.mounted and self.version < 10:
            raise RuntimeError("Cannot remount path when visible via USB.")
        self.writable = not readonly
        if self.version >= 10 and self.cable_in:
            self.offer()  # even if it was ejected

    def getmount(self, mount_path: str) -> Drive:
        if mount_path != "/":
            raise OSError(EINVAL, "Invalid argument")
        return self

    def check_writable(self) -> None:
        if not self.writable:
            raise OSError(_EROFS, "Read-only filesystem")

    def statvfs(self, path: str) -> tuple[int, ...]:
        free = 0 if self.full else self.clusters // 2
        return (CLUSTER, CLUSTER, self.clusters, free, free, 0, 0, 0, 0, 255)

    def open(self, path: str, mode: str = "r") -> IO[bytes]:
        if mode not in ("r", "rb"):
            self.check_writable()
        return _open(_local(path), mode)

    def stat(self, path: str) -> tuple[float, ...]:
        return os.stat(_local(path))

    def mkdir(self, path: str) -> None:
        self.check_writable()
        os.mkdir(_local(path))

    def sync(self) -> None:
        pass


def _local(path: str) -> str:
    # CPython, which measures the call depth, gives a module's `__file__` from the PC's root.
    return "." + path if path.startswith("/") and "/drive/lib/" not in path else path
