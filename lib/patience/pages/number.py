"""Enters a deal number, a digit at a time."""

from __future__ import annotations

from patience.buttons import DOWN, UP
from patience.ui.menu import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patience.ui.scene import Scene

_DIGITS = 6


class Number(Page):
    repeats = 1 << UP | 1 << DOWN

    def __init__(self, scene: Scene, number: int, start: Callable[[int], None]) -> None:
        super().__init__(scene)
        self._start = start
        self._number = number
        self._place = _DIGITS - 1

    def show(self) -> None:
        digits = list(f"{self._number:06d}")
        digits[self._place] = "[" + digits[self._place] + "]"
        indent = " " * (7 + 2 * self._place)
        lines = [indent + "[^]", " " * 7 + " ".join(digits), indent + "[_]"]
        self.scene.panel.show("Deal number", lines, "[<>^_] set  [A] start  [B] back")

    def across(self, step: int) -> None:
        self._place = (self._place + step) % _DIGITS
        self.show()

    def down(self, step: int) -> None:
        unit = 10 ** (_DIGITS - 1 - self._place)
        digit = self._number // unit % 10
        self._number += ((digit - step) % 10 - digit) * unit
        self.show()

    def choose(self) -> None:
        if self._number:
            self._start(self._number)
        else:
            self.stage.footer.say("Deals start at 1", True)
