"""Draws Calculation: the stock on the left, four waste piles, and the ladders on the right."""

from __future__ import annotations

from patience.drawing.sheets import add_grid, amend, hide, place, read_sheet
from patience.drawing.tiles import BODY, OLDER
from patience.games.calculation.rules import PILES, STOCK
from patience.games.calculation.tiles import BURIED, FOOT, GOES_UP_FOOT, HALF_SLOT, RIGHT_HALF
from patience.games.calculation.view.ladders import Ladders
from patience.games.calculation.view.stock import Stock
from patience.games.view import View
from patience.rules.cards import KING, RANK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Group, TileGrid

    from patience.drawing.stage import Stage

_ROWS = KING - 1  # the last is for the foot


def _waste_tiles(cards: bytearray) -> bytearray:
    """Two tiles a row. In a long pile the oldest cards go two abreast, as ranks alone."""
    if not cards:
        return bytearray((HALF_SLOT, HALF_SLOT + RIGHT_HALF))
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
    return tiles


class CalculationView(View):
    note_columns = 18

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, STOCK + 1)
        art = self.art
        group = self.group
        halves = self._halves = read_sheet(stage.layout, "halves", "games/calculation")
        half = self._half = halves.width
        row = self.row = halves.height
        self._top = (stage.layout.footer_y - KING * row) // 2
        stock = self._stock = Stock(stage)
        self.ladders = Ladders(stage, 11 * half + 1, half * 6 // 5, self._top)
        self.xs = [(3 + 2 * pile) * half for pile in range(PILES)] + self.ladders.xs
        self.xs.append(stock.middle - half)
        self.ys[STOCK] = stock.y + row
        self._waste = [
            add_grid(group, halves, art.plain, x, self._top, 2, KING) for x in self.xs[:PILES]
        ]
        self._cards = [bytearray()] * PILES
        self._shown = [bytearray()] * PILES  # the tiles of each pile
        self._tiles: list[bytearray | None] = [None] * PILES  # those to come, but for the foot
        self._cursor = add_grid(group, halves, art.gold, width=2)
        self._pointer = self.add_pointer(stage)
        self._ghost = add_grid(stage.ghost, halves, art.gold, width=2)
        self._source = -1  # of the move that is being shown
        self.unmark()
        self.battery_at = (half // 2, stage.layout.footer_y - stage.layout.row)

    def add_flyer(self, group: Group) -> TileGrid:
        return add_grid(group, self._halves, self.art.plain, width=2)

    def draw(self, position: bytearray, skip: list[int] | None = None) -> None:
        View.draw(self, position, skip)
        self.ladders.draw(self.tops[STOCK] & RANK)
        wanted = self.ladders.wanted
        self._stock.show_fit(self.tops[STOCK] & RANK in wanted)
        for pile in range(PILES):
            fits = self.tops[pile] & RANK in wanted
            tiles = self._tiles[pile]
            if tiles or fits != self.goes_up[pile]:
                tiles = tiles or self._shown[pile][:-2]
                if self.tops[pile]:
                    foot = GOES_UP_FOOT if fits else FOOT
                    tiles.append(foot)
                    tiles.append(foot + RIGHT_HALF)
                amend(self._waste[pile], tiles, self._shown[pile])
                self._shown[pile] = tiles
                self._tiles[pile] = None
                self.goes_up[pile] = fits

    def draw_pile(self, pile: int, cards: bytearray) -> None:
        ladders = self.ladders
        if pile == STOCK:
            self._stock.draw(cards)
        elif pile >= PILES:
            self.ys[pile] = ladders.climb(pile - PILES, len(cards))
        else:
            old = self._cards[pile]
            same = min(len(old), len(cards))
            same = same if old[:same] == cards[:same] else 0
            for card in old[same:]:
                ladders.held[card & RANK] -= 1
                ladders.stale |= 1 << (card & RANK)
            for card in cards[same:]:
                ladders.held[card & RANK] += 1
                ladders.stale |= 1 << (card & RANK)
            self._cards[pile] = cards
            tiles = self._tiles[pile] = _waste_tiles(cards)
            self.ys[pile] = self._top + (len(tiles) // 2 - 1) * self.row

    def redraw(self, position: bytearray) -> None:
        self.ladders.stale = (1 << KING + 1) - 2
        View.redraw(self, position)

    def _show_card(self, sprite: TileGrid, card: int, pile: int, y: int) -> None:
        place(sprite, card or HALF_SLOT, self.xs[pile], y)
        right = card & ~RANK | BODY if card else HALF_SLOT + RIGHT_HALF
        if sprite[1] != right:
            sprite[1] = right

    def _mark(self, pile: int) -> int:
        """Gild a waste pile's top card, and return where it ends."""
        y = self.ys[pile]
        self._show_card(self._cursor, self.tops[pile], pile, y)
        if self.goes_up[pile]:
            return y + 2 * self.row
        return y + self.row + (self.row // 2 if self.tops[pile] else 0)

    def _aim(self, pile: int, y: int) -> None:
        place(self._pointer, 0, self.xs[pile] + self._half * 3 // 5, y + 1)

    def point(self, pile: int) -> None:
        if self._source >= 0:
            self._calm()
        self._aim(pile, self._mark(pile))

    def preview(self, source: int, count: int, card: int, target: int) -> None:
        if source != self._source:
            self._source = source
            if source == STOCK:
                hide(self._cursor)
                self._stock.gild(True)
            else:
                self._mark(source)
        if target < PILES:
            y = self.landing_y(target)
            self._show_card(self._ghost, card, target, y)
            self._aim(target, y + self.row)
        else:
            hide(self._pointer)
            self.ladders.single_out(target - PILES)

    def _calm(self) -> None:
        self._source = -1
        hide(self._ghost)
        self._stock.gild(False)
        self.ladders.single_out(-1)

    def unmark(self) -> None:
        self._calm()
        hide(self._cursor)
        hide(self._pointer)
