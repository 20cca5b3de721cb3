"""Draws Calculation's stock with its count, and the turned card below it."""

from __future__ import annotations

from patience.drawing.colours import BACK, GOLD, INK, PAPER, UP, WHITE
from patience.drawing.sheets import RGB, add_grid, paint, palette, read_sheet
from patience.drawing.tiles import BIG_ARROW, BIG_SUIT, BLANK, ZERO
from patience.games.calculation.tiles import BIG_BACK, BIG_FACE, BIG_SLOT
from patience.rules.cards import RANK, SUIT_SHIFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.stage import Stage


class Stock:
    def __init__(self, stage: Stage) -> None:
        art = self._art = stage.art
        group = stage.table
        cards = read_sheet(stage.layout, "big-cards", "games/calculation")
        ranks = read_sheet(stage.layout, "big-ranks", "games/calculation")
        font = stage.text.font
        x = cards.width // 12
        y = self.y = cards.height + 3 * x
        middle = self.middle = x + cards.width // 2
        self._letter = font.width
        self._back = add_grid(group, cards, art.plain, x, x)
        self._face = add_grid(group, cards, art.plain, x, y)
        line = x + (cards.height - font.height + 1) // 2
        self._count = add_grid(group, font, palette((BACK, WHITE)), 0, line, 2)
        self._ink = palette((PAPER, INK, UP))
        left = middle - ranks.width // 2
        self._index = add_grid(group, ranks, self._ink, left, y + 3 * x // 2, 1, 2)
        self._suit = 0

    def draw(self, cards: bytearray) -> None:
        left = len(cards) - 1
        count = self._count
        if left < 11 or self._back[0] != BIG_BACK or count[0] == BLANK:
            paint(self._back, (BIG_BACK if left > 0 else BIG_SLOT,))
            paint(self._face, (BIG_FACE if cards else BIG_SLOT,))
            if count.hidden != (left < 1):
                count.hidden = left < 1
            count.x = self.middle - self._letter * (2 if left > 9 else 3) // 2
            if self._index.hidden == bool(cards):
                self._index.hidden = not cards
        if count[0] != (tens := ZERO + left // 10 if left > 9 else BLANK):
            count[0] = tens
        count[1] = ZERO + left % 10
        if cards:
            self._suit = cards[-1] >> SUIT_SHIFT
            self._ink[1] = self._art.plain[INK + self._suit] or 0
            self._index[0] = cards[-1] & RANK

    def show_fit(self, fits: bool) -> None:
        """While a ladder wants the turned card, an arrow takes the place of its suit."""
        tile = BIG_ARROW if fits else BIG_SUIT + self._suit
        if self._index[1] != tile:
            self._index[1] = tile

    def spot(self) -> tuple[int, int, int, int]:
        face = self._face
        return face.x, face.y, face.tile_width, face.tile_height

    def gild(self, gold: bool) -> None:
        colours = self._art.gold if gold else self._art.plain
        if self._face.pixel_shader is not colours:
            self._face.pixel_shader = colours
            self._ink[0] = RGB[GOLD if gold else PAPER]
            self._ink[1] = colours[INK + self._suit] or 0
