"""The statistics, a game at a time."""

from __future__ import annotations

from patience import GAMES
from patience.games import entry
from patience.player.progress import (
    ALL,
    BEST_SECONDS,
    BEST_STREAK,
    CARDS_UP,
    COUNTED,
    FEWEST_MOVES,
    LISTED,
    PLAYED,
    STREAK,
    WON,
    WON_WITH_HELP,
)
from patience.player.standing import kinds, recent, summary
from patience.ui.menu import Item, Menu, Question, clock, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.scene import Scene


class StatisticsPage(Menu):
    keys = "[<>] game [A] choose [B] back"

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._game = self.player.game
        self._rules = 0

    def notes(self) -> list[str]:
        self.heading = entry(GAMES[self._game]).title
        figures, games = summary(self.player.progress[self._game], self._variant)
        share = f" ({figures[WON] * 100 // figures[PLAYED]}%)" if figures[PLAYED] else ""
        tenths = (20 * figures[CARDS_UP] + games) // (2 * games) if games else 0
        best = clock(figures[BEST_SECONDS]) if figures[BEST_SECONDS] else "-"
        return [
            row("Played", str(figures[PLAYED])),
            row("Won", str(figures[WON]) + share),
            row("Won with the coach", str(figures[WON_WITH_HELP])),
            row("Cards up, average", f"{tenths // 10}.{tenths % 10}" if games else "-"),
            row("Streak", f"{figures[STREAK]}, best {figures[BEST_STREAK]}"),
            row("Best", f"{best}, {figures[FEWEST_MOVES] or '-'} moves"),
        ]

    def items(self) -> list[Item]:
        variant = self._variant
        rules = "all" if variant == ALL else entry(GAMES[self._game]).variants[variant]
        return [
            Item(row("Rules", rules), self._other_rules),
            Item("Last ten deals", self._recent),
            Item("Clear these statistics", self._ask),
        ]

    @property
    def _variant(self) -> int:
        shown = kinds(entry(GAMES[self._game]))
        return shown[self._rules % len(shown)]

    def _other_rules(self) -> None:
        self._rules += 1
        self.show()

    def _recent(self) -> None:
        if recent(self.player.progress[self._game]):
            from patience.pages.recent import Recent

            self.scene.open(Recent(self.scene, self._game))
        else:
            self.stage.footer.say("None has been played yet", True)

    def across(self, step: int) -> None:
        self._game = (self._game + step) % len(GAMES)
        self.show()

    def _ask(self) -> None:
        text = f"All statistics of\n{self.heading} go to zero.\nYour medals stay."
        self.scene.open(Question(self.scene, "Clear them?", text, "Yes, clear", self._clear))

    def _clear(self) -> None:
        progress = self.player.progress[self._game]
        progress.clear_statistics()
        progress.flags &= ~(COUNTED | LISTED)  # a game in progress counts anew from its next move
        self.player.note(urgent=True)
        self.index = 0
        self.scene.back()
