"""The statistics, a game at a time."""

from __future__ import annotations

from patience import GAMES, title_of
from patience.ui.menu import Menu, clock, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App


class Page(Menu):
    keys = "[<>] other game  [B] back"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._game = app.game

    def notes(self) -> list[str]:
        self.heading = title_of(self._game)
        book = self.app.profile.books[self._game]
        share = f" ({book.won * 100 // book.played}%)" if book.played else ""
        return [
            row("Played", str(book.played)),
            row("Won", str(book.won) + share),
            row("Won with the coach", str(book.won_with_help)),
            row("Streak", str(book.streak)),
            row("Best streak", str(book.best_streak)),
            row("Best time", clock(book.best_seconds) if book.best_seconds else "-"),
            row("Fewest moves", str(book.fewest_moves or "-")),
            "",
        ]

    def items(self) -> list[str]:
        return ["Done", "Clear these statistics"]

    def change(self, index: int, step: int) -> None:
        self._game = (self._game + step) % len(GAMES)
        self.show()

    def choose(self, index: int) -> None:
        if index:
            text = "All statistics of\n" + title_of(self._game) + " go to zero."
            self.app.open("ask", "Clear them?", text, "Yes, clear", self._clear)
        else:
            self.back()

    def _clear(self) -> None:
        self.app.profile.books[self._game].clear()
        self.app.saver.touch(True)
        self.index = 0
        self.app.back()
