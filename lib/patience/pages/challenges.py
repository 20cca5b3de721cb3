"""The map of a game's hundred challenges, with their medals."""

from __future__ import annotations

from patience import GAMES
from patience.buttons import DOWN, LEFT, RIGHT, SELECT, UP
from patience.drawing.colours import BACK_LINE, FELT, GOLD, METALS, PALE, PANEL, WHITE
from patience.drawing.layout import LINES
from patience.drawing.sheets import add_grid, palette, read_sheet
from patience.drawing.tiles import CHOSEN_MEDAL, LOCKED
from patience.games import entry
from patience.pages.starting import start_challenge
from patience.player.booking import medal
from patience.player.progress import BRONZE, CHALLENGE_COUNT, GOLD_MEDAL, MEDALS, SILVER
from patience.player.standing import next_challenge, open_challenges
from patience.ui.menu import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.scene import Scene

_ACROSS = CHALLENGE_COUNT // LINES
_TERMS = ((GOLD_MEDAL, "no help,\nno undo"), (SILVER, "no help"), (BRONZE, "with help"))
_INDENT = " " * 17


class Challenges(Page):
    repeats = 1 << LEFT | 1 << RIGHT | 1 << UP | 1 << DOWN

    def __init__(self, scene: Scene, game: int) -> None:
        super().__init__(scene)
        self._turn_to(game)

    def _turn_to(self, game: int) -> None:
        self._game = game
        self._progress = self.player.progress[game]
        self._open = open_challenges(self._progress)
        self._chosen = next_challenge(self._progress)

    def _tile(self, challenge: int) -> int:
        tile = medal(self._progress, challenge) if challenge < self._open else LOCKED
        return tile + CHOSEN_MEDAL if challenge == self._chosen else tile

    def show(self) -> None:
        stage = self.stage
        panel = self.scene.panel
        counts = [0] * len(MEDALS)
        for challenge in range(self._open):
            counts[medal(self._progress, challenge)] += 1
        lines = ["Challenge", "", ""]
        for won, terms in _TERMS:
            lines += [f"[{MEDALS[won].upper():6}]{counts[won]:3}"] + terms.split("\n")
        lines = [_INDENT + line for line in lines]
        panel.show(entry(GAMES[self._game]).title, lines, "[A] play [SEL] game [B] back")
        sheet = read_sheet(stage.layout, "medals")
        colours = palette((PANEL, FELT, GOLD, GOLD, GOLD, WHITE, PALE, BACK_LINE))
        for won, metal in enumerate(METALS):
            colours[2 + won] = metal
        grid = add_grid(panel.pictures, sheet, colours, 0, panel.top, _ACROSS, LINES)
        for challenge in range(CHALLENGE_COUNT):
            grid[challenge] = self._tile(challenge)
        self._grid = grid
        self.across(0)

    def across(self, step: int) -> None:
        before = self._chosen
        chosen = self._chosen = (before + step) % CHALLENGE_COUNT
        for challenge in (before, chosen):
            self._grid[challenge] = self._tile(challenge)
        state = "" if chosen < self._open else "locked"
        self.scene.panel.write(1, f"{_INDENT}[{chosen + 1:<3}]{state}", self.stage.text.bright)

    def down(self, step: int) -> None:
        self.across(step * _ACROSS)

    def press(self, button: int) -> None:
        if button == SELECT:
            games = [game for game in range(len(GAMES)) if entry(GAMES[game]).deals]
            self._turn_to(games[(games.index(self._game) + 1) % len(games)])
            self.show()
        else:
            super().press(button)

    def choose(self) -> None:
        if self._chosen < self._open:
            start_challenge(self.scene, self._game, self._chosen)
        else:
            self.stage.footer.say("Win an earlier one first", True)
