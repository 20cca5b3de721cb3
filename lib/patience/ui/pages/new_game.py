"""Chooses the game, the deal and the rules of a new game."""

from __future__ import annotations

from patience import GAMES, title_of
from patience.ui.menu import Menu, row
from patience.ui.pages.dealer import deal_new

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App

_GAME = 1
_DEAL = 2
_RULES = 3
_NUMBER = 4


class Page(Menu):
    heading = "New game"
    keys = "[<>] change [A] choose [B] back"

    def __init__(self, app: App, game: int = -1) -> None:
        super().__init__(app)
        self._game = game if game >= 0 else app.game

    def items(self) -> list[str]:
        profile = self.app.profile
        return [
            "Start",
            row("Game", "<" + title_of(self._game) + ">"),
            row("Deal", "<winnable>" if profile.winnable else "<any deal>"),
            row("Rules", "<strict>" if profile.strict else "<free>"),
            "Start a deal by number",
        ]

    def choose(self, index: int) -> None:
        if index == _NUMBER:
            self.app.open("number", self.start)
        elif index:
            self.change(index, 1)
        else:
            self.start(0)

    def change(self, index: int, step: int) -> None:
        profile = self.app.profile
        if index == _GAME:
            self._game = (self._game + step) % len(GAMES)
        elif index == _DEAL:
            profile.winnable ^= 1
        elif index == _RULES:
            profile.strict ^= 1
        self.app.saver.touch()
        self.show()

    def start(self, deal: int) -> None:
        app = self.app
        game = self._game

        def begin() -> None:
            app.then(deal_new, app, game, deal, bool(app.profile.strict))

        book = app.profile.books[game]
        if book.under_way:
            fate = "count as a loss." if book.at_stake else "be replaced."
            text = "Your " + title_of(game) + " game\nwill " + fate
            app.open("ask", "Give it up?", text, "Yes, new game", begin)
        else:
            begin()
