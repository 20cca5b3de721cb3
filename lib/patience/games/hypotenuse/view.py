"""Draws Hypotenuse: a band along the top for the stock and the foundations, and ten columns."""

from __future__ import annotations

from patience.drawing.colours import GOLD, INK, PANEL, SLOT, WHITE
from patience.drawing.sheets import (
    add_block,
    add_grid,
    amend,
    hide,
    paint,
    palette,
    place,
    read_sheet,
)
from patience.drawing.tiles import BACKS, FOLD, GOES_UP, OLDER, SLOT_HEAD
from patience.games.hypotenuse.tableau import FIRST_FOUNDATION, PILES, STOCK, builds_on, home
from patience.games.hypotenuse.tiles import BACK, DEALS, PIPS
from patience.games.view import View, body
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
        super().__init__(stage, FIRST_FOUNDATION + _FOUNDATIONS)
        art = self.art
        layout = stage.layout
        group = self.group
        cards = art.deck(keep=True)
        chips = read_sheet(layout, "chips", "games/hypotenuse")
        self._top = self.row + 2 * (self.row // 7)
        self._rows = (layout.footer_y - self._top) // self.row
        add_block(group, PANEL, 0, 0, layout.width, self._top)
        self._band = add_grid(group, chips, art.plain, 0, 0, _CHIPS)
        paint(self._band, (BACK, 0, PIPS, 0, 0, PIPS + 1, 0, 0, PIPS + 2, 0, 0, PIPS + 3))
        for pile in range(FIRST_FOUNDATION, len(self.xs)):
            self.xs[pile] = _chip(pile) * chips.width
        self._columns = []
        for pile in range(PILES):
            x = self.xs[pile] = pile * cards.width
            self._columns.append(add_grid(group, cards, art.plain, x, self._top, 1, self._rows + 1))
        self._shown = [bytearray()] * PILES  # the tiles of each pile
        # For each row of a folded column, how many cards lie from that row's first to the top.
        self._depths: list[bytearray | None] = [None] * PILES
        self._unmarked = 0  # a bit for each pile whose top card may go up, or no longer
        self._cursor = add_grid(group, cards, art.gold, height=2)
        self._lifted = add_grid(group, cards, art.gold)
        lit = [PANEL] * len(art.plain)
        lit[SLOT] = GOLD
        lit[WHITE] = INK + 1
        self._target = add_grid(group, chips, palette(lit))
        self._pointer = self.add_pointer(stage)
        self._middle = cards.width // 4
        self._ghost = add_grid(stage.ghost, cards, art.gold)
        self.unmark()
        self.battery_at = (layout.width - cards.width, 0)

    def draw(self, position: bytearray, skip: list[int] | None = None) -> None:
        View.draw(self, position, skip)
        unmarked = self._unmarked
        self._unmarked = pile = 0
        while unmarked:
            if unmarked & 1:
                card = self.tops[pile]
                up = self.goes_up[pile] = card > 0 and home(position, card) > 0
                tiles = self._shown[pile]
                if up != (tiles[-1] == GOES_UP):
                    tiles[-1] = self._columns[pile][len(tiles) - 1] = GOES_UP if up else body(card)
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
            if not tiles:
                tiles.append(SLOT_HEAD)
            long = len(tiles) > self._rows
            self._depths[pile] = _fold(tiles, 1 if down else 0, self._rows) if long else None
            self.ys[pile] = self._top + (len(tiles) - 1) * self.row
            tiles.append(body(self.tops[pile]))
            amend(self._columns[pile], tiles, self._shown[pile])
            self._shown[pile] = tiles
            self._unmarked |= 1 << pile
        elif pile == STOCK:
            self._band[1] = DEALS + (len(cards) + PILES - 1) // PILES
        else:
            self._band[_chip(pile)] = len(cards)
            self._unmarked = (1 << PILES) - 1

    def landing_y(self, pile: int) -> int:
        return View.landing_y(self, pile) if pile < PILES else 0

    def point(self, pile: int) -> None:
        cursor = self._cursor
        if cursor.hidden:
            self.unmark()
            cursor.hidden = self._pointer.hidden = False
        card = self.tops[pile] or SLOT_HEAD
        below = self._shown[pile][-1]
        if cursor[0] != card or cursor[1] != below:
            cursor[0] = card
            cursor[1] = below
        x = cursor.x = self.xs[pile]
        y = cursor.y = self.ys[pile]
        self._pointer.x = x + self._middle
        self._pointer.y = y + 2 * self.row + 1

    def preview(self, source: int, count: int, card: int, target: int) -> None:
        hide(self._cursor)
        if card:
            rows = count
            depths = self._depths[source]
            if depths:
                rows = 1
                while depths[-rows] < count:
                    rows += 1
            place(self._lifted, card, self.xs[source], self.ys[source] - (rows - 1) * self.row)
        if card and target < PILES:
            y = self.landing_y(target)
            hide(self._target)
            place(self._ghost, card, self.xs[target], y)
            place(self._pointer, 0, self.xs[target] + self._middle, y + self.row + 1)
        else:
            hide(self._ghost)
            hide(self._pointer)
            if card:
                place(self._target, self._band[_chip(target)] + 1, self.xs[target], 0)
            else:
                place(self._target, self._band[1] - DEALS, self.xs[FIRST_FOUNDATION] // 3, 0)

    def unmark(self) -> None:
        hide(self._cursor)
        hide(self._lifted)
        hide(self._target)
        hide(self._pointer)
        hide(self._ghost)
