"""Chooses the game, the deal and the rules of a new game."""

from __future__ import annotations

from patience import GAMES
from patience.games import entry
from patience.pages.starting import start
from patience.player.settings import GRADE, GRADES, STRICT_PLAY
from patience.ui.menu import Item, Menu, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.scene import Scene


class NewGame(Menu):
    heading = "New game"
    keys = "[<>] change [A] choose [B] back"

    def __init__(self, scene: Scene, game: int) -> None:
        super().__init__(scene)
        self._game = game

    def items(self) -> list[Item]:
        return [
            Item("Start", lambda: self._start(0)),
            Item(row("Game", "<" + entry(GAMES[self._game]).title + ">"), change=self._other_game),
            self._switch("Deal", GRADE, GRADES),
            self._switch("Rules", STRICT_PLAY, ("free", "strict")),
            Item("Start a deal by number", self._ask_number),
        ]

    def _switch(self, label: str, setting: int, names: tuple[str, ...]) -> Item:
        value = self.player.settings[setting]
        text = row(label, "<" + names[value] + ">")
        return Item(
            text, change=lambda step: self.scene.shell.set(setting, (value + step) % len(names))
        )

    def _other_game(self, step: int) -> None:
        self._game = (self._game + step) % len(GAMES)

    def _ask_number(self) -> None:
        from patience.pages.number import Number

        play = self.player.play
        self.scene.open(Number(self.scene, play and play.session.deal or 1, self._start))

    def _start(self, number: int) -> None:
        start(self.scene, self._game, number, bool(self.player.settings[STRICT_PLAY]))
