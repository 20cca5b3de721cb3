"""Shows every face-up card of one pile, however long, in columns of ten."""

from __future__ import annotations

from patience.buttons import LEFT, RIGHT, B
from patience.drawing.layout import LINES
from patience.drawing.sheets import add_grid, paint
from patience.drawing.tiles import BACKS, BODY, SLOT_BODY, SLOT_HEAD
from patience.rules.cards import FACE_DOWN, RANK
from patience.rules.piles import pile
from patience.ui.menu import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.play import Play
    from patience.ui.stack import Stack

_ROWS = 10


class Pile(Page):
    repeats = 1 << LEFT | 1 << RIGHT

    def __init__(self, stack: Stack, play: Play) -> None:
        super().__init__(stack)
        self._play = play
        self._pile = play.progress.cursor

    def show(self) -> None:
        cards = pile(self._play.position, self._pile)
        tiles = [card for card in cards if card < FACE_DOWN]
        hidden = len(cards) - len(tiles)
        if hidden:
            tiles.insert(0, BACKS + hidden)
        tiles += [cards[-1] & ~RANK | BODY] if cards else [SLOT_HEAD, SLOT_BODY]
        heading = f"Pile {self._pile + 1}: {len(cards)} card" + ("" if len(cards) == 1 else "s")
        panel = self.stack.panel
        panel.show(heading, [""] * LINES, "[<>] other pile  [B] back")
        art = self.stage.art
        width = self.stage.layout.width
        columns = (len(tiles) - 2) // _ROWS + 1
        pitch = min(art.cards.width * 3 // 2, width // columns)
        left = (width - pitch * (columns - 1) - art.cards.width) // 2
        for column in range(columns):
            x = left + column * pitch
            grid = add_grid(panel.group, art.cards, art.plain, x, panel.top, 1, _ROWS + 1)
            start = column * _ROWS
            paint(grid, tiles[start:] if column == columns - 1 else tiles[start : start + _ROWS])

    def press(self, button: int) -> None:
        if button == LEFT or button == RIGHT:
            self._pile = (self._pile + (1 if button == RIGHT else -1)) % self._play.rules.PILES
            self.show()
        else:
            self.leave(button == B)
