"""The statistics, a game at a time."""

from __future__ import annotations

from patience import GAMES
from patience.games import entry
from patience.ui.menu import Item, Menu, Question, clock, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.player import Player
    from patience.ui.stack import Stack


class StatisticsPage(Menu):
    keys = "[<>] other game  [B] back"

    def __init__(self, stack: Stack, player: Player) -> None:
        super().__init__(stack)
        self._player = player
        self._game = player.game

    def notes(self) -> list[str]:
        self.heading = entry(GAMES[self._game]).title
        figures = self._player.progress[self._game].statistics
        share = f" ({figures.won * 100 // figures.played}%)" if figures.played else ""
        return [
            row("Played", str(figures.played)),
            row("Won", str(figures.won) + share),
            row("Won with the coach", str(figures.won_with_help)),
            row("Streak", str(figures.streak)),
            row("Best streak", str(figures.best_streak)),
            row("Best time", clock(figures.best_seconds) if figures.best_seconds else "-"),
            row("Fewest moves", str(figures.fewest_moves or "-")),
            "",
        ]

    def items(self) -> list[Item]:
        return [Item("Done", self.stack.back), Item("Clear these statistics", self._ask)]

    def across(self, step: int) -> None:
        self._game = (self._game + step) % len(GAMES)
        self.show()

    def _ask(self) -> None:
        text = "All statistics of\n" + entry(GAMES[self._game]).title + " go to zero."
        self.stack.open(Question(self.stack, "Clear them?", text, "Yes, clear", self._clear))

    def _clear(self) -> None:
        self._player.clear_statistics(self._game)
        self.index = 0
        self.stack.back()
