"""Chooses the game, the deal and the rules of a new game."""

from __future__ import annotations

from patience import GAMES
from patience.games import entry
from patience.player.settings import STRICT_PLAY, WINNABLE
from patience.ui.menu import Item, Menu, Question, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.player import Player
    from patience.ui.places import Places
    from patience.ui.stack import Stack


class NewGame(Menu):
    heading = "New game"
    keys = "[<>] change [A] choose [B] back"

    def __init__(self, stack: Stack, player: Player, go: Places, game: int) -> None:
        super().__init__(stack)
        self._player = player
        self._go = go
        self._game = game

    def items(self) -> list[Item]:
        return [
            Item("Start", lambda: self._start(0)),
            Item(row("Game", "<" + entry(GAMES[self._game]).title + ">"), change=self._other_game),
            self._switch("Deal", WINNABLE, "<any deal>", "<winnable>"),
            self._switch("Rules", STRICT_PLAY, "<free>", "<strict>"),
            Item("Start a deal by number", self._ask_number),
        ]

    def _switch(self, label: str, setting: int, off: str, on: str) -> Item:
        value = self._player.settings[setting]
        text = row(label, on if value else off)
        return Item(text, change=lambda _: self._player.set(setting, value ^ 1))

    def _other_game(self, step: int) -> None:
        self._game = (self._game + step) % len(GAMES)

    def _ask_number(self) -> None:
        from patience.ui.pages.number import Number

        play = self._player.play
        self.stack.open(Number(self.stack, play and play.session.deal or 1, self._start))

    def _start(self, number: int) -> None:
        player = self._player
        game = self._game

        def begin() -> None:
            self._go.deal(game, number, bool(player.settings[STRICT_PLAY]))

        if player.under_way(game):
            fate = "count as a loss." if player.progress[game].at_stake else "be replaced."
            text = "Your " + entry(GAMES[game]).title + " game\nwill " + fate
            self.stack.open(Question(self.stack, "Give it up?", text, "Yes, new game", begin))
        else:
            begin()
