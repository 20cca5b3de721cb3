"""The screen's glass and its chip, which count what they are sent."""

from __future__ import annotations

from patience_tools.firmware import dirty

_WAKE, _SHOW, _FORMAT = 0x11, 0x29, 0x3A
_SIXTEEN_BITS = b"\x05"


class Panel:
    """One that the firmware has not `started` stays black until it is sent what it `needs`."""

    def __init__(self, size: tuple[int, int], started: bool) -> None:
        self.size = size
        self.needs = set() if started else {_WAKE, _SHOW, _FORMAT}
        self.repainted = 0  # pixels
        self.frames = 0
        self.drawing_us = 0  # if a subclass prices them
        self.backlight = 100  # percent

    def command(self, code: int, data: bytes, wait_ms: int) -> None:
        if code != _FORMAT or data == _SIXTEEN_BITS:
            self.needs.discard(code)

    def paint(self, areas: list[dirty.Area], root: dirty.Stack) -> None:
        self.repainted += sum(map(dirty.size, areas))
        self.frames += 1
