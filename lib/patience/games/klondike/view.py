"""Draws Klondike: the stock with its count, the waste, fanned in a draw of three, and the rest."""

from __future__ import annotations

from patience.drawing.colours import BACK, WHITE
from patience.drawing.sheets import add_grid, paint, palette
from patience.drawing.tiles import BACK_BODY, BACK_HEAD, BLANK, ZERO
from patience.drawing.view import View, body
from patience.games.klondike.rules import PILES, RULES, STOCK, WASTE
from patience.tableau.drawn import draw_size
from patience.tableau.view import TableauView, wide_places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.stage import Stage


class KlondikeView(TableauView):
    def __init__(self, stage: Stage) -> None:
        xs, top = wide_places(stage, PILES)
        art, font = stage.art, stage.text.font
        left = self._left = art.deck.width + 1
        self._step = (xs[3] - 2 * left) // 2  # from one card of the fan to the next
        self._fan = [
            add_grid(stage.table, art.deck, art.plain, left + n * self._step, 1, 1, 2)
            for n in range(2)
        ]
        super().__init__(stage, RULES, xs, top, [left, 0] + xs[3:])
        x, y = art.deck.width // 2 - font.width, art.deck.height - font.height // 2
        self._count = add_grid(stage.marks, font, palette((BACK, WHITE)), x, y + 1, 2)
        self._shows = 1

    def draw(self, position: bytearray, skip: list[int] | None = None) -> None:
        self._shows = draw_size(position)
        TableauView.draw(self, position, skip)

    def draw_slot(self, pile: int, cards: bytearray) -> None:
        if pile == STOCK:
            count = len(cards)
            self.draw_column(pile, bytearray([BACK_HEAD] * (count > 0)), BACK_BODY * (count > 0))
            self.tops[pile] = 0
            paint(self._count, (ZERO + count // 10 if count > 9 else BLANK, ZERO + count % 10))
            if self._count.hidden == bool(count):
                self._count.hidden = not count
            return
        if pile == WASTE:
            under = cards[max(0, len(cards) - self._shows) : -1]
            for n, grid in enumerate(self._fan):
                paint(grid, (under[n], body(under[n])) if n < len(under) else ())
            self.move_slot(pile, self._left + len(under) * self._step)
        TableauView.draw_slot(self, pile, cards)

    def preview(self, source: int, count: int, card: int, target: int) -> None:
        if source == STOCK:
            self.unmark()
            self.point(STOCK)
        else:
            View.preview(self, source, count, card, target)
