"""The firmware's modules that reach the PC: files, time, chance and the console."""

import __future__

import array
import binascii
import collections
import errno
import io
import math
import posixpath
import random
import stat
import struct
import traceback
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from patience_tools.simulator import settings
from patience_tools.simulator.drive import FOLDER
from patience_tools.simulator.files import File
from patience_tools.simulator.flash import Flash
from patience_tools.simulator.importer import Importer

_PACKAGE = "/lib/patience/"
# A PC's heap says nothing of a board's. `patience bench` measures that.
_NOMINAL_HEAP = 135_000
_CHANCE = ("seed", "getrandbits", "randrange", "randint", "choice", "random", "uniform")


class Reset(BaseException):
    """`microcontroller.reset()`, which never returns."""


def _module(name: str, **members: Any) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(members)
    return module


def _part(module: Any, *names: str) -> dict[str, Any]:
    return {name: getattr(module, name) for name in names}


@dataclass
class Firmware:
    flash: Flash
    package: Path
    top_files: dict[str, bytes]  # code.py and its like, by their paths on the drive
    chance: random.Random
    sleep: Callable[[float], None]
    write: Callable[[str], None]

    def install(self, importer: Importer) -> None:
        importer.builtins |= {"open": self._open, "print": self._print}
        circuit, drive = importer.standin("circuit"), self.flash.drive
        modules = [
            __future__,
            array,
            errno,
            math,
            struct,
            _module("binascii", **_part(binascii, "crc32", "hexlify", "unhexlify")),
            _module("collections", **_part(collections, "deque", "namedtuple", "OrderedDict")),
            _module("io", **_part(io, "BytesIO", "StringIO")),
            _module("zlib", decompress=zlib.decompress),
            _module("random", **_part(self.chance, *_CHANCE)),
            _module("micropython", const=lambda value: value),
            _module(
                "gc", collect=lambda: None, mem_free=lambda: _NOMINAL_HEAP, mem_alloc=lambda: 0
            ),
            _module(
                "sys",
                modules=importer.modules,
                implementation=SimpleNamespace(name="circuitpython", version=(9, 2, 9, "")),
            ),
            _module("time", sleep=self.sleep, monotonic=lambda: circuit.now / 1000),
            _module(
                "traceback",
                print_exception=self.print_exception,
                format_exception=traceback.format_exception,
            ),
            _module("microcontroller", nvm=self.flash.device_nvm, reset=self._reset),
            _module("storage", remount=drive.remount, getmount=drive.getmount),
            _module(
                "os",
                getenv=self._getenv,
                mkdir=lambda path: drive.mkdir(self._absolute(path)),
                remove=lambda path: drive.remove(self._absolute(path)),
                stat=self._stat,
                statvfs=drive.statvfs,
                sync=drive.blocks.flush,
                urandom=self.chance.randbytes,
            ),
        ]
        importer.firmware = {module.__name__: module for module in modules}

    def _print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        self.write(sep.join(map(str, values)) + end)

    def print_exception(self, error: Any, value: Any = None, tb: Any = None) -> None:
        self.write("".join(traceback.format_exception(value or error)))

    def _getenv(self, key: str, default: object = None) -> object:
        value = settings.getenv(self.top_files["/settings.toml"], key)
        return default if value is None else value

    def _reset(self) -> None:
        self.flash.drive.blocks.flush()
        raise Reset

    def _absolute(self, path: str) -> str:
        self.flash.supply.check()
        return posixpath.normpath(posixpath.join("/", path))

    def _installed(self, path: str) -> Path | None:
        file = self.package / path.removeprefix(_PACKAGE)
        return file if path.startswith(_PACKAGE) and file.is_file() else None

    def _open(self, file: str, mode: str = "r") -> Any:
        path = self._absolute(file)
        if mode == "rb" and (installed := self._installed(path)):
            return io.BytesIO(installed.read_bytes())
        if mode == "rb" and path in self.top_files:
            return io.BytesIO(self.top_files[path])
        if mode == "r" and path in self.top_files:
            return io.StringIO(self.top_files[path].decode())
        return File(self.flash.drive, self.flash.supply, path, mode)

    def _stat(self, path: str) -> tuple[int, ...]:
        path = self._absolute(path)
        if installed := self._installed(path):
            kind, size = stat.S_IFREG, installed.stat().st_size
        else:
            entry = FOLDER if path == "/" else self.flash.drive.entry(path)
            kind, size = stat.S_IFDIR if entry == FOLDER else stat.S_IFREG, entry[1]
        return (kind, 0, 0, 0, 0, 0, size, 0, 0, 0)
