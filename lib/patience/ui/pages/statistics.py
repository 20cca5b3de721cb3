"""The statistics, a game at a time."""

from __future__ import annotations

from patience import GAMES
from patience.games import entry
from patience.player.standing import RULES, recent, summary
from patience.ui.menu import Item, Menu, Question, clock, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.player import Player
    from patience.ui.places import Places
    from patience.ui.stack import Stack


class StatisticsPage(Menu):
    keys = "[<>] game [A] choose [B] back"

    def __init__(self, stack: Stack, player: Player, go: Places) -> None:
        super().__init__(stack)
        self._player = player
        self._go = go
        self._game = player.game
        self._rules = 0

    def notes(self) -> list[str]:
        self.heading = entry(GAMES[self._game]).title
        figures, games = summary(self._player.progress[self._game], RULES[self._rules])
        share = f" ({figures.won * 100 // figures.played}%)" if figures.played else ""
        tenths = (20 * figures.cards_up + games) // (2 * games) if games else 0
        best = clock(figures.best_seconds) if figures.best_seconds else "-"
        return [
            row("Played", str(figures.played)),
            row("Won", str(figures.won) + share),
            row("Won without undo", str(figures.won_without_undo)),
            row("Won with the coach", str(figures.won_with_help)),
            row("Cards up, average", f"{tenths // 10}.{tenths % 10}" if games else "-"),
            row("Streak", f"{figures.streak}, best {figures.best_streak}"),
            row("Best", f"{best}, {figures.fewest_moves or '-'} moves"),
        ]

    def items(self) -> list[Item]:
        return [
            Item(row("Rules", RULES[self._rules]), self._other_rules),
            Item("Last ten deals", self._recent),
            Item("Clear these statistics", self._ask),
        ]

    def _other_rules(self) -> None:
        self._rules = (self._rules + 1) % len(RULES)
        self.show()

    def _recent(self) -> None:
        if recent(self._player.progress[self._game]):
            from patience.ui.pages.recent import Recent

            self.stack.open(Recent(self.stack, self._player, self._go, self._game))
        else:
            self.stage.footer.say("None has been played yet", True)

    def across(self, step: int) -> None:
        self._game = (self._game + step) % len(GAMES)
        self.show()

    def _ask(self) -> None:
        text = f"All statistics of\n{self.heading} go to zero.\nYour medals stay."
        self.stack.open(Question(self.stack, "Clear them?", text, "Yes, clear", self._clear))

    def _clear(self) -> None:
        self._player.clear_statistics(self._game)
        self.index = 0
        self.stack.back()
