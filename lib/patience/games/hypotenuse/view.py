"""Draws Hypotenuse: the stock and foundations along the top, and ten columns."""

from __future__ import annotations

from patience.drawing.colours import PANEL
from patience.drawing.sheets import add_block, add_grid, amend, hide, place
from patience.drawing.tiles import (
    BACKS,
    BLANK,
    BODY,
    COURT_BODY,
    FOLD,
    HOME,
    OLDER,
    SLOT_BODY,
    SLOT_HEAD,
)
from patience.games.hypotenuse.tableau import FIRST_FOUNDATION, PILES, STOCK, builds_on
from patience.games.view import View
from patience.rules.cards import FACE_DOWN, KING, RANK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.stage import Stage

# Hiding old cards a few at a time spares the screen a redraw of the column with each new card.
_HIDE_AT_ONCE = 3


def _fold(tiles: bytearray, first: int, rows: int) -> bytearray:
    """Shorten `tiles`, whose face-up cards start at `first`, to that many rows.

    Runs lose their insides, oldest first, since the two ends tell their ranks; and then the
    oldest cards go. Returns for each row how many tiles lay from there to the top.
    """
    depths = bytearray(range(len(tiles), 0, -1))
    start = first
    while len(tiles) > rows and start < len(tiles) - 3:
        end = start + 1
        while end < len(tiles) and builds_on(tiles[end], tiles[end - 1]):
            end += 1
        if end - start > 3:
            tiles[start + 1 : end - 1] = bytes((FOLD,))
            depths[start + 2 : end - 1] = b""
            end = start + 3
        start = end
    if len(tiles) > rows:
        extra = len(tiles) - rows
        end = first + 1 + extra + -extra % _HIDE_AT_ONCE
        tiles[first:end] = bytes((OLDER,))
        depths[first + 1 : end] = b""
    return depths


def _body(card: int) -> int:
    if not card:
        return SLOT_BODY
    return card & ~RANK | (COURT_BODY if card & RANK > KING - 3 else BODY)


class HypotenuseView(View):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, FIRST_FOUNDATION + 8)
        art = self.art
        group = self.group
        width = art.cards.width
        self._row = art.cards.height
        margin = self._row // 7
        self._top = self._row + 2 * margin
        self._rows = (stage.layout.footer_y - self._top) // self._row
        add_block(group, PANEL, 0, 0, stage.layout.width, self._top - margin // 2)
        self._header = add_grid(group, art.cards, art.plain, 0, margin, 9)
        self._columns = []
        for pile in range(len(self.xs)):
            x = self.xs[pile] = pile % PILES * width
            self.ys[pile] = margin
            if pile < PILES:
                self._columns.append(
                    add_grid(group, art.cards, art.plain, x, self._top, 1, self._rows + 1)
                )
        # For each row of a folded column, how many cards lie from that row's first to the top.
        self._depths: list[bytearray | None] = [None] * PILES
        self._head = add_grid(group, art.cards, art.gold)
        self._body = add_grid(group, art.cards, art.gold)
        self._pointer = self.add_pointer()
        self._middle = (width - 1 - art.pointer.width) // 2
        self.ghost = add_grid(stage.ghost, art.cards, art.gold)
        self.unmark()
        self.battery_at = (9 * width, margin)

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
            self.ys[pile] = self._top + (len(tiles) - 1) * self._row
            tiles.append(_body(self.tops[pile]))
            amend(self._columns[pile], tiles, self.shown[pile])
            self.shown[pile] = tiles
        elif pile == STOCK:
            self._header[0] = BACKS + (len(cards) + PILES - 1) // PILES if cards else BLANK
        else:
            self._header[pile - STOCK] = (
                cards[-1] if cards else HOME + (pile - FIRST_FOUNDATION) // 2
            )

    def landing_y(self, pile: int) -> int:
        return self.ys[pile] + (self._row if pile < PILES and self.tops[pile] else 0)

    def point(self, pile: int) -> None:
        card = self.tops[pile]
        x = self.xs[pile]
        y = self.ys[pile]
        head = self._head
        body = self._body
        marked = not body.hidden
        if not marked:
            hide(self.ghost)
            head.hidden = body.hidden = self._pointer.hidden = False
        if head[0] != card or not marked:
            head[0] = card or SLOT_HEAD
            body[0] = _body(card)
        head.x = body.x = x
        head.y = y
        body.y = y + self._row
        self._pointer.x = x + self._middle
        self._pointer.y = y + 2 * self._row + 1

    def preview(self, source: int, count: int, card: int, target: int) -> None:
        hide(self._body)
        if card:
            rows = count
            depths = self._depths[source]
            if depths:
                rows = 1
                while depths[-rows] < count:
                    rows += 1
            place(self._head, card, self.xs[source], self.ys[source] - (rows - 1) * self._row)
            y = self.landing_y(target)
            place(self.ghost, card, self.xs[target], y)
        else:
            target = STOCK
            y = self.ys[STOCK]
            place(self._head, self._header[0], 0, y)
        if target < PILES:
            place(self._pointer, 0, self.xs[target] + self._middle, y + self._row + 1)
        else:
            hide(self._pointer)

    def unmark(self) -> None:
        for sprite in (self._head, self._body, self._pointer, self.ghost):
            hide(sprite)
