"""Enters a deal number, a digit at a time."""

from __future__ import annotations

from patience.buttons import DOWN, UP
from patience.drawing.banner import add_banner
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
        stage = self.stage
        panel = self.scene.panel
        panel.show("Deal number", [""] * 4, "[<>^_] set  [A] start  [B] back")
        layout = stage.layout
        scale = layout.width // 80
        x = layout.width // 2 - _DIGITS * 3 * scale
        end = add_banner(
            stage,
            panel.pictures,
            f"{self._number:06d}",
            x,
            panel.top + 2 * layout.line_pitch + 3 * scale,
            scale,
        )
        x += (end - x) * (2 * self._place + 1) // (2 * _DIGITS) - layout.letter_width // 2 - 1
        for line, arrow in ((0, "^"), (3, "_")):
            y = panel.top + line * layout.line_pitch
            stage.text.add(panel.pictures, arrow, stage.text.bright, x, y)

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
