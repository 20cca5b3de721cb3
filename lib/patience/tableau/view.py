"""Draws a tableau: its columns, and above them any cells, waste, stock and foundations."""

from __future__ import annotations

from patience.drawing.tiles import BACKS, FOLD, HOMES, OLDER
from patience.drawing.view import View
from patience.rules.cards import FACE_DOWN
from patience.tableau.rules import builds_on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.stage import Stage
    from patience.tableau.rules import Tableau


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


class TableauView(View):
    def __init__(
        self, stage: Stage, rules: Tableau, xs: list[int], top: int, slots: list[int]
    ) -> None:
        """`xs` places the columns, and `slots` those further piles that show as one card."""
        super().__init__(stage, rules.FOUNDATIONS[-1] + 1, xs, top, slots)
        self._rules = rules
        # For each row of a folded column, how many cards lie from that row's first to the top.
        self._depths: list[bytearray | None] = [None] * len(self.xs)
        self._unmarked = 0  # a bit for each pile whose top card may go up, or no longer
        self.battery_at = (stage.layout.width, 0)  # there is no room for it

    def draw(self, position: bytearray, skip: list[int] | None = None) -> None:
        View.draw(self, position, skip)
        unmarked = self._unmarked
        self._unmarked = pile = 0
        while unmarked:
            if unmarked & 1:
                card = self.tops[pile]
                goes_up = card > 0 and self._rules.home(position, card) > 0
                if goes_up != self.goes_up[pile]:
                    self.mark_going_up(pile, goes_up)
            unmarked >>= 1
            pile += 1

    def draw_pile(self, pile: int, cards: bytearray) -> None:
        rules = self._rules
        if pile < rules.sources:
            self._unmarked |= 1 << pile
        elif pile != rules.STOCK:
            self._unmarked = (1 << rules.sources) - 1
        if pile >= rules.PILES:
            self.draw_slot(pile, cards)
            return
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

    def draw_slot(self, pile: int, cards: bytearray) -> None:
        suit = pile - self._rules.first
        self.draw_column(pile, cards[-1:], HOMES + suit if suit >= 0 and not cards else 0)

    def rows_for(self, pile: int, count: int) -> int:
        if not (depths := self._depths[pile]):
            return count
        rows = 1
        while rows < len(depths) and depths[-rows] < count:
            rows += 1
        return rows


def wide_places(stage: Stage, count: int) -> tuple[list[int], int]:
    """Takes up the wide deck. Returns the xs of that many columns, and their y under the slots."""
    stage.art.use_deck("wide")
    deck = stage.art.deck
    spare = stage.layout.width - deck.width
    return [spare * column // (count - 1) for column in range(count)], deck.height * 5 // 2 + 1
