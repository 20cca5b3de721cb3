"""Shows every face-up card of one pile, however long, in columns of ten."""

from __future__ import annotations

from patience.buttons import LEFT, RIGHT, B
from patience.rules.cards import FACE_DOWN, RANK
from patience.rules.piles import pile
from patience.ui.art import add_grid, paint
from patience.ui.menu import Menu
from patience.ui.panel import LINES
from patience.ui.tiles import BACKS, BODY, SLOT_BODY, SLOT_HEAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App

_ROWS = 10


class Page(Menu):
    repeats = 1 << LEFT | 1 << RIGHT
    keys = "[<>] other pile  [B] back"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.table
        self._table = app.table
        self.index = app.table.book.cursor

    def show(self) -> None:
        cards = pile(self._table.session.position, self.index)
        tiles = [card for card in cards if card < FACE_DOWN]
        hidden = len(cards) - len(tiles)
        if hidden:
            tiles.insert(0, BACKS + hidden)
        tiles += [cards[-1] & ~RANK | BODY] if cards else [SLOT_HEAD, SLOT_BODY]
        heading = f"Pile {self.index + 1}: {len(cards)} card" + ("" if len(cards) == 1 else "s")
        self.panel.show(heading, [()] * LINES, self.keys)
        stage = self.app.stage
        art = stage.art
        columns = (len(tiles) - 2) // _ROWS + 1
        pitch = min(art.cards[1] * 3 // 2, stage.width // columns)
        x = (stage.width - pitch * (columns - 1) - art.cards[1]) // 2
        for column in range(columns):
            grid = add_grid(
                self.panel.group,
                art.cards,
                art.plain,
                x + column * pitch,
                self.panel.top,
                1,
                _ROWS + 1,
            )
            start = column * _ROWS
            paint(grid, tiles[start:] if column == columns - 1 else tiles[start : start + _ROWS])

    def press(self, button: int) -> None:
        if button == LEFT or button == RIGHT:
            self.index = (
                self.index + (1 if button == RIGHT else -1)
            ) % self._table.session.rules.PILES
            self.show()
        else:
            self._table.wary = button == B
            self.back()
