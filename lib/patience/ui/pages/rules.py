"""Chooses which game to learn."""

from __future__ import annotations

from patience import GAMES, title_of
from patience.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App


class Page(Menu):
    heading = "How to play"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.index = app.game

    def items(self) -> list[str]:
        return [title_of(game) for game in range(len(GAMES))]

    def choose(self, index: int) -> None:
        self.app.open("reader", GAMES[index] + "-rules")
