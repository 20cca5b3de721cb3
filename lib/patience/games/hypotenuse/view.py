"""Draws Hypotenuse: a band along the top for the stock and the foundations, and ten columns."""

from __future__ import annotations

from patience.drawing.colours import GOLD, INK, PANEL, SLOT, WHITE
from patience.drawing.sheets import (
    add_block,
    add_grid,
    hide,
    paint,
    palette,
    place,
    read_sheet,
)
from patience.drawing.tiles import BACKS, FOLD, OLDER
from patience.games.hypotenuse.tableau import FIRST_FOUNDATION, PILES, STOCK, builds_on, home
from patience.games.hypotenuse.tiles import BACK, DEALS, PIPS
from patience.games.view import View
from patience.rules.cards import FACE_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.stage import Stage

_FOUNDATIONS = 8
_CHIPS = 14


def _chip(foundation: int) -> int:
    """Its place in the band: after the stock's two, each suit has its pip and then its pair."""
    number = foundation - FIRST_FOUNDATION
    return 3 + number // 2 * 3 + number % 2


def _fold(tiles: bytearray, first: int, rows: int) -> bytearray:
    """Shorten `tiles`, whose face-up cards start at `first`, to just that many rows.

    Runs lose their insides, oldest first, since the two ends tell their ranks; and then the
    oldest cards go. Returns for each row how many tiles lay from there to the top.
    """
    depths = bytearray(range(len(tiles), 0, -1))
    start = first
    while len(tiles) > rows and start < len(tiles) - 3:
        end = start + 1
        longest = start + 3 + len(tiles) - rows
        while end < min(len(tiles), longest) and builds_on(tiles[end], tiles[end - 1]):
            end += 1
        if end - start > 3:
            tiles[start + 1 : end - 1] = bytes((FOLD,))
            depths[start + 2 : end - 1] = b""
            end = start + 3
        start = end
    if len(tiles) > rows:
        end = first + 1 + len(tiles) - rows
        tiles[first:end] = bytes((OLDER,))
        depths[first + 1 : end] = b""
    return depths


class HypotenuseView(View):
    def __init__(self, stage: Stage) -> None:
        layout = stage.layout
        xs = [pile * layout.card_width for pile in range(PILES)]
        super().__init__(stage, FIRST_FOUNDATION + _FOUNDATIONS, xs, layout.row * 9 // 7)
        chips = read_sheet(layout, "chips", "games/hypotenuse")
        add_block(stage.table, PANEL, 0, 0, layout.width, self.top)
        self._band = add_grid(stage.table, chips, stage.art.plain, 0, 0, _CHIPS)
        paint(self._band, (BACK, 0, PIPS, 0, 0, PIPS + 1, 0, 0, PIPS + 2, 0, 0, PIPS + 3))
        for pile in range(FIRST_FOUNDATION, len(self.xs)):
            self.xs[pile] = _chip(pile) * chips.width
        self.xs[STOCK] = chips.width
        # For each row of a folded column, how many cards lie from that row's first to the top.
        self._depths: list[bytearray | None] = [None] * PILES
        self._unmarked = 0  # a bit for each pile whose top card may go up, or no longer
        lit = [PANEL] * (WHITE + 1)
        lit[SLOT] = GOLD
        lit[WHITE] = INK + 1
        self._target = add_grid(stage.table, chips, palette(lit))
        hide(self._target)
        self.battery_at = (layout.width - layout.card_width, 0)

    def draw(self, position: bytearray, skip: list[int] | None = None) -> None:
        View.draw(self, position, skip)
        unmarked = self._unmarked
        self._unmarked = pile = 0
        while unmarked:
            if unmarked & 1:
                card = self.tops[pile]
                goes_up = card > 0 and home(position, card) > 0
                if goes_up != self.goes_up[pile]:
                    self.mark_going_up(pile, goes_up)
            unmarked >>= 1
            pile += 1

    def draw_pile(self, pile: int, cards: bytearray) -> None:
        if pile < PILES:
            down = 0
            for card in cards:
                if card < FACE_DOWN:
                    break
                down += 1
            tiles = cards[down - 1 :] if down > 1 else cards
            if down:
                tiles[0] = BACKS + down
            long = len(tiles) > self.rows
            self._depths[pile] = _fold(tiles, 1 if down else 0, self.rows) if long else None
            self.draw_column(pile, tiles)
            self._unmarked |= 1 << pile
        elif pile == STOCK:
            self._band[1] = DEALS + (len(cards) + PILES - 1) // PILES
        else:
            self._band[_chip(pile)] = len(cards)
            self._unmarked = (1 << PILES) - 1

    def rows_for(self, pile: int, count: int) -> int:
        if not (depths := self._depths[pile]):
            return count
        rows = 1
        while rows < len(depths) and depths[-rows] < count:
            rows += 1
        return rows

    def spot(self, pile: int, place: int) -> tuple[int, int, int, int]:
        if pile < PILES:
            return View.spot(self, pile, place)
        return self.xs[pile], 1, self._band.tile_width, self._band.tile_height - 1

    def preview(self, source: int, count: int, card: int, target: int) -> None:
        View.preview(self, source, count, card, target)
        if not card:
            place(self._target, self._band[1] - DEALS, self.xs[STOCK], 0)
        elif target >= PILES:
            place(self._target, self._band[_chip(target)] + 1, self.xs[target], 0)
        else:
            hide(self._target)

    def unmark(self) -> None:
        View.unmark(self)
        hide(self._target)
