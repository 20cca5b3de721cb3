"""Draws Calculation: the stock on the left, four waste piles, and the ladders on the right."""

from __future__ import annotations

from patience.drawing.colours import EDGE, INK, PAPER
from patience.drawing.sheets import add_grid, paint, palette
from patience.drawing.tiles import BLANK, OLDER
from patience.drawing.view import View
from patience.games.calculation.rules import PILES, STOCK
from patience.games.calculation.tiles import IN_PILE
from patience.games.calculation.view.ladders import Ladders
from patience.games.calculation.view.stock import Stock
from patience.rules.cards import KING, RANK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import TileGrid

    from patience.drawing.stage import Stage


class CalculationView(View):
    note_columns = 18

    def __init__(self, stage: Stage) -> None:
        layout = stage.layout
        stage.art.use_deck("wide" if layout.folder == "large" else "cards")
        unit = layout.width // 16
        super().__init__(stage, STOCK + 1, [unit * (16 + 10 * n) // 5 for n in range(PILES)], 1)
        self._group = stage.table
        self._stock = Stock(stage)
        self.ladders = Ladders(stage, 11 * unit + 1, unit * 6 // 5)
        self.xs[PILES:STOCK] = self.ladders.xs
        self.xs[STOCK] = self._stock.middle - stage.art.deck.width // 2
        self.ys[STOCK] = self._stock.y + self.row
        self._cards = [bytearray()] * PILES
        self._buried: list[TileGrid | None] = [None] * PILES
        self.battery_at = (unit // 2, layout.footer_y - layout.row)

    def draw(self, position: bytearray, skip: list[int] | None = None) -> None:
        View.draw(self, position, skip)
        turned = self.tops[STOCK] & RANK
        self.ladders.draw(turned)
        wanted = self.ladders.wanted
        self._stock.show_fit(turned in wanted)
        for pile in range(PILES):
            if (self.tops[pile] & RANK in wanted) != self.goes_up[pile]:
                self.mark_going_up(pile, not self.goes_up[pile])

    def redraw(self, position: bytearray) -> None:
        self.ladders.stale = (1 << KING + 1) - 2
        View.redraw(self, position)

    def draw_pile(self, pile: int, cards: bytearray) -> None:
        if pile == STOCK:
            self._stock.draw(cards)
        elif pile >= PILES:
            self.ys[pile] = self.ladders.climb(pile - PILES, len(cards))
        else:
            self.ladders.exchange(self._cards[pile], cards)
            self._cards[pile] = cards[:]
            if self._buried[pile] or len(cards) >= self.rows:
                self._pair_oldest(pile, cards)
            self.draw_column(pile, cards)

    def _pair_oldest(self, pile: int, cards: bytearray) -> None:
        """Shorten a long pile: its oldest cards go two abreast, as ranks alone, and then away."""
        if grid := self._buried[pile]:
            self._group.remove(grid)
            self._buried[pile] = None
        rows = self.rows - 1
        if len(cards) > rows:
            hidden = max(0, len(cards) - 2 * rows + 1)
            hidden += 2 * (hidden > 0)  # the sign for them takes a row
            pairs = len(cards) - hidden + (hidden > 0) - rows
            y = self.top + self.row * (hidden > 0)
            colours = palette((PAPER, EDGE, INK + 1))
            grid = add_grid(self._group, self.ladders.rungs, colours, self.xs[pile], y, 2, pairs)
            paint(grid, [IN_PILE + (card & RANK) for card in cards[hidden : hidden + 2 * pairs]])
            self._buried[pile] = grid
            cards[: hidden + 2 * pairs] = bytes([OLDER] * (hidden > 0) + [BLANK] * pairs)

    def spot(self, pile: int, place: int) -> tuple[int, int, int, int]:
        if pile == STOCK:
            return self._stock.spot()
        if pile >= PILES:
            return self.ladders.spot(pile - PILES, place)
        x, y, width, height = View.spot(self, pile, place)
        grid = self._buried[pile]
        if grid and y < grid.y + grid.height * self.row:
            # The paired cards end just under the rows that show whole ones.
            whole = (self.ys[pile] - grid.y) // self.row + 1 - grid.height
            index = place - (len(self._cards[pile]) - whole - 2 * grid.height)
            if index < 0:
                return x, self.top, width, height
            width = grid.tile_width
            return x + index % 2 * width, grid.y + index // 2 * self.row, width, height
        return x, y, width, height

    def preview(self, source: int, count: int, card: int, target: int) -> None:
        View.preview(self, source, count, card, target)
        self._stock.gild(source == STOCK)
        self.ladders.single_out(target - PILES)

    def unmark(self) -> None:
        View.unmark(self)
        self._stock.gild(False)
        self.ladders.single_out(-1)
