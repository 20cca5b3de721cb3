"""Takes a save apart, raising ValueError where it ends too soon."""

from __future__ import annotations

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def expect(condition: object) -> None:
    if not condition:
        raise ValueError


class Bytes:
    """Takes things from the front of some bytes."""

    def __init__(self, data: bytes | memoryview) -> None:
        self.rest = memoryview(data)

    def take(self, size: int) -> bytes:
        expect(size <= len(self.rest))
        taken, self.rest = bytes(self.rest[:size]), self.rest[size:]
        return taken

    def numbers(self, form: str, size: int) -> tuple[Any, ...]:
        return struct.unpack(form, self.take(size))
