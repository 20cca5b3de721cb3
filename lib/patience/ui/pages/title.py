"""The title screen."""

from __future__ import annotations

from patience import GAMES, title_of
from patience.ui.art import add_grid
from patience.ui.colours import FELT
from patience.ui.menu import Menu, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App

_PAGES = ("new_game", "rules", "statistics", "settings")


class Page(Menu):
    heading = "Pocket Patience"
    keys = "[^_] move  [A] choose"

    def items(self) -> list[str]:
        books = enumerate(self.app.profile.books)
        games = [row(title_of(game), "resume" if book.resumable else "") for game, book in books]
        return games + ["New game", "How to play", "Statistics", "Settings"]

    def __init__(self, app: App) -> None:
        super().__init__(app)
        stage = app.stage
        # The hand stays behind the pages that open from here. The panel makes its pocket.
        stage.art.add_block(stage.backdrop, FELT, 0, 0, stage.width, stage.height)
        hand = stage.art.sheet("title")
        y = max(2, 4 * self.panel.pitch - hand[2] * 7 // 8)
        add_grid(stage.backdrop, hand, stage.art.plain, (stage.width - hand[1]) // 2, y)

    def back(self) -> None:
        if self.app.session:
            self.app.then(self.app.resume, self.app.game)

    def choose(self, index: int) -> None:
        if index >= len(GAMES):
            self.app.open(_PAGES[index - len(GAMES)])
        elif self.app.profile.books[index].resumable:
            self.app.then(self.app.resume, index)
        else:
            self.app.open("new_game", index)
