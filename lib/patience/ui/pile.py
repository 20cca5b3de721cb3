"""Shows every face-up card of one pile, however long, and where it helps, the unseen ranks."""

from __future__ import annotations

from patience.buttons import LEFT, RIGHT, B
from patience.drawing.layout import LINES
from patience.drawing.sheets import add_grid, paint
from patience.drawing.tiles import BACKS, SLOT_HEAD
from patience.drawing.view import body
from patience.rules.cards import FACE_DOWN
from patience.rules.piles import pile
from patience.ui.menu import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.table import Table


class Pile(Page):
    repeats = 1 << LEFT | 1 << RIGHT

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        play = self._play = table.play
        self._pile = play.progress.cursor
        self._unseen = table.controls.remarks(play.position)

    def show(self) -> None:
        cards = pile(self._play.position, self._pile)
        tiles = [card for card in cards if card < FACE_DOWN]
        hidden = len(cards) - len(tiles)
        heading = f"{len(tiles)} card" + ("" if len(tiles) == 1 else "s")
        if hidden:
            heading = f"{len(tiles)} up, {hidden} down"
            tiles.insert(0, BACKS + hidden)
        tiles += [body(cards[-1])] if cards else [SLOT_HEAD, body(0)]
        rows = LINES - len(self._unseen)
        panel = self.scene.panel
        panel.show(heading, [""] * rows + self._unseen, "[<>] other pile  [B] back")
        rows -= len(self._unseen) > 0
        deck = self.stage.art.deck
        colours = self.stage.art.on_panel()
        width = self.stage.layout.width
        columns = (len(tiles) - 2) // rows + 1
        pitch = min(deck.width * 3 // 2, width // columns)
        left = (width - pitch * (columns - 1) - deck.width) // 2
        for column in range(columns):
            start = column * rows
            part = tiles[start:] if column == columns - 1 else tiles[start : start + rows]
            x = left + column * pitch
            paint(add_grid(panel.pictures, deck, colours, x, panel.top, 1, len(part)), part)

    def press(self, button: int) -> None:
        if button == LEFT or button == RIGHT:
            piles = self._play.rules.PILES
            self._pile = (min(self._pile, piles) + (1 if button == RIGHT else -1)) % piles
            self.show()
        else:
            self.leave(button == B)
