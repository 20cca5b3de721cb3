"""The board's drive, as the working folder: stands in for `open`, `os`, `storage` and `nvm`.

It is a board on battery, so the drive is read-only until the program remounts it.
"""

from __future__ import annotations

import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_READ_ONLY = 30
_open = open
_writable = False
nvm = bytearray()


def _local(path: str, writing: bool = False) -> str:
    if writing and not _writable:
        raise OSError(_READ_ONLY)
    # CPython, which measures the call depth, gives a module's `__file__` from the PC's root.
    return "." + path if path.startswith("/") and "/drive/lib/" not in path else path


def _open_file(path: str, mode: str = "r") -> Any:
    return _open(_local(path, mode not in ("r", "rb")), mode)


def remount(mount_path: str, readonly: bool = False) -> None:
    global _writable
    _writable = not readonly


def stat(path: str) -> Any:
    return os.stat(_local(path))


def statvfs(path: str) -> tuple[int, ...]:
    return (1024, 1024, 2024, 1012, 1012, 0, 0, 0, 0, 255)


def mkdir(path: str) -> None:
    os.mkdir(_local(path, True))


def sync() -> None:
    pass


def getenv(key: str, default: Any = None) -> Any:
    return default


def urandom(size: int) -> bytes:
    """Repeatable, so that every run deals the same cards."""
    import random

    return bytes(random.getrandbits(8) for _ in range(size))


def mount(nvm_size: int) -> None:
    global nvm
    nvm = bytearray(b"\xff" * nvm_size)
    builtins.open = _open_file  # type: ignore[assignment]
    for name in ("os", "storage", "microcontroller"):
        sys.modules[name] = sys.modules[__name__]
