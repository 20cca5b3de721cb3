"""The offer of a lesson before a first game, and the list of a game's lessons."""

from __future__ import annotations

from patience import GAMES
from patience.ui.menu import Item, Menu, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.scene import Scene


class Offer(Menu):
    keys = "[A] choose  [B] skip"

    def notes(self) -> list[str]:
        assert self.player.play
        self.heading = self.player.play.game.title
        return ["New to it? Learn it in", "a dozen moves. In play,", "[START] has hint and rules."]

    def items(self) -> list[Item]:
        learn = Item("Play the lesson", lambda: self.go("to_lesson", self.player.game, 0, True))
        return [learn, Item("Skip it", self.scene.back)]


class Lessons(Menu):
    heading = "Lessons"

    def __init__(self, scene: Scene, game: int, from_table: bool) -> None:
        super().__init__(scene)
        from patience.games.lessons import titles

        done = self.player.progress[game].lessons
        self._titles = [
            row(title, " done" if done >> number & 1 else "")
            for number, title in enumerate(titles(GAMES[game]))
        ]
        self._start = lambda: self.go("to_lesson", game, self.index, from_table)

    def items(self) -> list[Item]:
        return [Item(title, self._start) for title in self._titles]
