"""The screen's glass and its chip, which count what they are sent."""

from __future__ import annotations

from patience_tools.firmware import dirty

_RESET, _WAKE, _INVERT, _SHOW, _WINDOW, _SCAN, _FORMAT = 0x01, 0x11, 0x21, 0x29, 0x2A, 0x36, 0x3A
_LINES_REVERSED, _COLUMNS_REVERSED, _AXES_SWAPPED = 0x80, 0x40, 0x20
_SIXTEEN_BITS = b"\x05"


class Panel:
    """One that the firmware has not `started` stays black until it is sent what it `needs`.

    It is an ST7735 or, if it is square, an ST7789. A picture that would be a negative, mirrored
    or off the glass is black too.
    """

    def __init__(self, size: tuple[int, int], started: bool) -> None:
        self.size = size
        self._square = size[0] == size[1]
        self._reset()
        if started:
            self.needs.clear()
        self.repainted = 0  # pixels
        self.frames = 0
        self.backlight = 100  # percent

    def _reset(self) -> None:
        self._scan = 0
        self.needs = {_WAKE, _SHOW, _FORMAT, _WINDOW}
        if self._square:
            self.needs.add(_INVERT)

    def command(self, code: int, data: bytes, wait_ms: int) -> None:
        if code == _RESET:
            self._reset()
        elif code == _SCAN:
            self._scan = data[0]
        elif code == _INVERT and not self._square:
            self.needs.add(code)
        elif code != _FORMAT or data == _SIXTEEN_BITS:
            self.needs.discard(code)

    def window(self, left: int, top: int, size: tuple[int, int]) -> None:
        """Where in the chip's memory the display puts its picture."""
        scan = self._scan
        swapped = scan & _AXES_SWAPPED
        if self._square:
            # The glass shows the first 240 of 320 lines.
            unseen = 80 if scan & _LINES_REVERSED else 0
            on_glass = (left, top) == ((unseen, 0) if swapped else (0, unseen))
        else:
            # Makers put the glass up to three pixels into the memory.
            on_glass = bool(swapped) and max(left, top) <= 3
        flips = [bit for bit in (_LINES_REVERSED, _COLUMNS_REVERSED, _AXES_SWAPPED) if scan & bit]
        if on_glass and size == self.size and len(flips) % 2 == 0:
            self.needs.discard(_WINDOW)

    def paint(self, areas: list[dirty.Area], root: dirty.Stack) -> None:
        self.repainted += sum(map(dirty.size, areas))
        self.frames += 1
