"""Draws Calculation: the stock on the left, four waste piles, and the ladders on the right."""

from __future__ import annotations

from patience.drawing.colours import GOLD
from patience.drawing.sheets import add_block, add_grid, amend, hide, place, read_sheet
from patience.drawing.tiles import BODY, OLDER
from patience.games.calculation.rules import PILES, STOCK
from patience.games.calculation.tiles import BURIED, HALF_FOOT, HALF_SLOT
from patience.games.calculation.view.ladders import Ladders
from patience.games.calculation.view.stock import Stock
from patience.games.view import View
from patience.rules.cards import KING, RANK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import TileGrid

    from patience.drawing.stage import Stage

_ROWS = KING
_RIGHT_HALF = 16


def waste_tiles(cards: bytearray) -> bytearray:
    """Two tiles a row. In a long pile the oldest cards go two abreast, as ranks alone."""
    if not cards:
        return bytearray((HALF_SLOT, HALF_SLOT + _RIGHT_HALF))
    tiles = bytearray()
    if len(cards) > _ROWS:
        shown = cards[1 - 2 * _ROWS :]
        paired = 2 * (len(shown) - _ROWS)
        for card in shown[:paired]:
            tiles.append(BURIED + (card & RANK))
        if len(shown) < len(cards):
            tiles[0] = OLDER
        cards = shown[paired:]
    for card in cards:
        tiles.append(card)
        tiles.append(card & ~RANK | BODY)
    tiles.append(HALF_FOOT)
    tiles.append(HALF_FOOT + _RIGHT_HALF)
    return tiles


class CalculationView(View):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, STOCK + 1)
        art = self.art
        halves = read_sheet(stage.layout, "halves", "games/calculation")
        self._half = halves.width
        self._row = halves.height
        self._top = (stage.layout.footer_y - _ROWS * self._row) // 2
        self._stock = Stock(stage, self)
        self._ladders = Ladders(stage, self, halves, self._top)
        self._waste = []
        for pile in range(PILES):
            x = self.xs[pile] = (3 + 2 * pile) * self._half
            self._waste.append(add_grid(self.group, halves, art.plain, x, self._top, 2, _ROWS + 1))
        self._cursor = add_grid(self.group, halves, art.gold, width=2)
        self._foot = add_block(self.group, GOLD, 0, 0, 2 * self._half - 1, self._row // 2)
        self._pointer = self.add_pointer()
        self.ghost = add_grid(stage.ghost, halves, art.gold, width=2)
        hide(self.ghost)
        self._source = -1  # of the move that is being shown
        self._pointer_half = art.pointer.width // 2 + 1
        self.battery_at = (self._half // 2, stage.layout.footer_y - self._row - 2)

    def draw(self, position: bytearray, skip: list[int] | None = None) -> None:
        View.draw(self, position, skip)
        self._stock.show_fit(self._ladders.want(self.tops[STOCK] & RANK))

    def draw_pile(self, pile: int, cards: bytearray) -> None:
        if pile == STOCK:
            self._stock.draw(cards)
        elif pile >= PILES:
            self._ladders.draw(pile, len(cards))
        else:
            tiles = waste_tiles(cards)
            amend(self._waste[pile], tiles, self.shown[pile])
            self.shown[pile] = tiles
            self.ys[pile] = self._top + (len(tiles) // 2 - 2 if cards else 0) * self._row

    def landing_y(self, pile: int) -> int:
        return self.ys[pile] + (self._row if self.tops[pile] else 0)

    def _show_card(self, sprite: TileGrid, card: int, pile: int, y: int) -> None:
        place(sprite, card or HALF_SLOT, self.xs[pile], y)
        right = card & ~RANK | BODY if card else HALF_SLOT + _RIGHT_HALF
        if sprite[1] != right:
            sprite[1] = right

    def _mark(self, pile: int) -> int:
        """Gild a waste pile's top card, and return where it ends."""
        y = self.ys[pile]
        self._show_card(self._cursor, self.tops[pile], pile, y)
        y += self._row
        if not self.tops[pile]:
            hide(self._foot)
            return y
        place(self._foot, 0, self.xs[pile], y)
        return y + self._row // 2

    def _aim(self, middle: int, y: int) -> None:
        place(self._pointer, 0, middle - self._pointer_half, y + 1)

    def point(self, pile: int) -> None:
        if self._source >= 0:
            self._calm()
        self._aim(self.xs[pile] + self._half, self._mark(pile))

    def preview(self, source: int, count: int, card: int, target: int) -> None:
        if source != self._source:
            self._source = source
            if source == STOCK:
                hide(self._cursor)
                hide(self._foot)
                self._stock.gild(True)
            else:
                self._mark(source)
        y = self.landing_y(target)
        self._ladders.single_out(target)
        if target < PILES:
            self._show_card(self.ghost, card, target, y)
        self._aim(
            self.xs[target] + (self._half if target < PILES else self._half // 2), y + self._row
        )

    def _calm(self) -> None:
        self._source = -1
        hide(self.ghost)
        self._stock.gild(False)
        self._ladders.want(self.tops[STOCK] & RANK)

    def unmark(self) -> None:
        self._calm()
        hide(self._cursor)
        hide(self._foot)
        hide(self._pointer)
