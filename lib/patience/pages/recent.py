"""The last ten games of one kind, as a chart of the cards that went up. A plays one again."""

from __future__ import annotations

from patience import GAMES
from patience.buttons import LEFT, RIGHT
from patience.drawing.colours import BACK_LINE, GOLD, PALE, SLOT, WHITE
from patience.drawing.sheets import add_block
from patience.games import entry
from patience.pages.starting import start
from patience.player.progress import FINISHED, HELPED, LISTED
from patience.player.standing import recent, result
from patience.ui.menu import Page, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.scene import Scene

_CHART_LINES = 6


class Recent(Page):
    repeats = 1 << LEFT | 1 << RIGHT

    def __init__(self, scene: Scene, game: int) -> None:
        super().__init__(scene)
        self._game = game
        self._cards = entry(GAMES[game]).cards
        self._games = recent(self.player.progress[game])
        self._chosen = 0  # the newest, which is drawn last

    def show(self) -> None:
        layout = self.stage.layout
        panel = self.scene.panel
        panel.show("Last ten", [""] * (_CHART_LINES + 3), "[<>] other [A] again [B] back")
        tall = _CHART_LINES * layout.line_pitch - 2
        floor = panel.top + tall + 2
        pitch = self._pitch = layout.width // 11
        add_block(panel.pictures, SLOT, pitch // 2, floor - tall, 10 * pitch, 1)
        for age, (flags, up, _, _) in enumerate(self._games):
            colour = BACK_LINE if not flags & FINISHED else PALE if flags & HELPED else GOLD
            height = max(1, tall * up // self._cards)
            add_block(panel.pictures, colour, self._x(age), floor - height, pitch - 3, height)
        self._mark = add_block(panel.pictures, WHITE, 0, floor + 2, pitch - 3, 3)
        self.across(0)

    def _x(self, age: int) -> int:
        return self._pitch // 2 + 1 + (len(self._games) - 1 - age) * self._pitch

    def across(self, step: int) -> None:
        age = self._chosen = (self._chosen - step) % len(self._games)
        self._mark.x = self._x(age)
        flags, up, variant, deal = self._games[age]
        in_progress = not age and self.player.progress[self._game].flags & LISTED > 0
        rules = entry(GAMES[self._game]).variants[variant]
        lines = (
            row(f"Deal {deal}" if deal else "Own deal", rules),
            row(result(flags, in_progress), f"{up} up"),
        )
        for number, text in enumerate(lines):
            self.scene.panel.write(_CHART_LINES + 1 + number, " " + text, self.stage.text.bright)

    def choose(self) -> None:
        _, _, variant, deal = self._games[self._chosen]
        if deal:
            start(self.scene, self._game, deal, variant)
        else:
            self.stage.footer.say("That deal had no number", True)
