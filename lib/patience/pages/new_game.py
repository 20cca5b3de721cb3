"""Chooses the game, the deal and the rules of a new game."""

from __future__ import annotations

from patience import GAMES
from patience.games import entry
from patience.pages.starting import start
from patience.player.settings import GRADE
from patience.player.standing import next_variant
from patience.ui.menu import Item, Menu, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.scene import Scene

GRADES = ("any deal", "easy", "medium", "hard")


class NewGame(Menu):
    heading = "New game"
    keys = "[<>] change [A] choose [B] back"

    def __init__(self, scene: Scene, game: int) -> None:
        super().__init__(scene)
        self._game = game

    def items(self) -> list[Item]:
        game = entry(GAMES[self._game])
        grade = self.player.settings[GRADE]
        return [
            Item("Start", lambda: self._start(0)),
            Item(row("Game", "<" + game.title + ">"), change=self._other_game),
            Item(
                row("Deal", "<" + GRADES[grade] + ">"),
                change=lambda step: self.scene.shell.set(GRADE, (grade + step) % len(GRADES)),
            ),
            Item(row("Rules", "<" + game.variants[self._variant] + ">"), change=self._other_rules),
            Item("Start a deal by number", self._ask_number),
        ]

    @property
    def _variant(self) -> int:
        return next_variant(self.player.progress[self._game], entry(GAMES[self._game]))

    def _other_rules(self, step: int) -> None:
        count = len(entry(GAMES[self._game]).variants)
        self.player.progress[self._game].variant = (self._variant + step) % count
        self.player.note()

    def _other_game(self, step: int) -> None:
        self._game = (self._game + step) % len(GAMES)

    def _ask_number(self) -> None:
        from patience.pages.number import Number

        play = self.player.play
        self.scene.open(Number(self.scene, play and play.session.deal or 1, self._start))

    def _start(self, number: int) -> None:
        start(self.scene, self._game, number, self._variant)
