"""Enters a deal number, a digit at a time."""

from __future__ import annotations

from patience.buttons import DOWN, LEFT, RIGHT, UP, A
from patience.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patience.app import App

_DIGITS = 6


class Page(Menu):
    keys = "[<>^_] set  [A] start  [B] back"

    def __init__(self, app: App, start: Callable[[int], None]) -> None:
        super().__init__(app)
        self._start = start
        self._number = (app.session.deal if app.session else 0) or 1
        self.index = _DIGITS - 1

    def show(self) -> None:
        digits = list(f"{self._number:06d}")
        digits[self.index] = "[" + digits[self.index] + "]"
        indent = " " * (7 + 2 * self.index)
        lines = (indent + "[^]", " " * 7 + " ".join(digits), indent + "[_]")
        self.panel.show(
            "Deal number", [self.app.stage.footer.tiles(line) for line in lines], self.keys
        )

    def press(self, button: int) -> None:
        if button == LEFT or button == RIGHT:
            self.index = (self.index + (1 if button == RIGHT else -1)) % _DIGITS
        elif button == UP or button == DOWN:
            unit = 10 ** (_DIGITS - 1 - self.index)
            digit = self._number // unit % 10
            turned = digit + 1 if button == UP else digit - 1
            self._number += (turned % 10 - digit) * unit
        elif button == A and not self._number:
            self.app.stage.footer.say("Deals start at 1", True)
            return
        else:
            super().press(button)
            return
        self.app.stage.footer.dismiss()
        self.show()

    def choose(self, index: int) -> None:
        self._start(self._number)
