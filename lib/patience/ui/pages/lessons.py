"""The offer of a lesson before a first game, and the list of a game's lessons."""

from __future__ import annotations

from patience import GAMES, unload
from patience.games import entry
from patience.player.book import LESSONS_AT
from patience.ui.menu import Item, Menu, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.player import Player
    from patience.ui.places import Places
    from patience.ui.stack import Stack


class Offer(Menu):
    keys = "[A] choose  [B] skip"

    def __init__(self, stack: Stack, go: Places, game: int) -> None:
        super().__init__(stack)
        self.heading = entry(GAMES[game]).title
        self._learn = Item("Play the lesson", lambda: go.lesson(game, 0))

    def notes(self) -> list[str]:
        return ["New to it? Learn it in", "a dozen moves. In play,", "[START] has hint and rules."]

    def items(self) -> list[Item]:
        return [self._learn, Item("Skip it", self.stack.back)]


class Lessons(Menu):
    heading = "Lessons"

    def __init__(self, stack: Stack, player: Player, go: Places, game: int) -> None:
        super().__init__(stack)
        from patience.games.lessons import titles

        book = player.progress[game].book
        self._titles = [
            row(title, "done" if book[LESSONS_AT + number // 8] >> number % 8 & 1 else "")
            for number, title in enumerate(titles(GAMES[game]))
        ]
        unload("patience.games.lessons")
        self._start = lambda: go.lesson(game, self.index)

    def items(self) -> list[Item]:
        return [Item(title, self._start) for title in self._titles]
