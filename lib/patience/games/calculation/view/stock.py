"""Draws Calculation's stock with its count, and the turned card below it."""

from __future__ import annotations

from patience.drawing.colours import BACK, CLEAR, GOLD, INK, WHITE
from patience.drawing.sheets import add_grid, paint, palette, read_sheet
from patience.drawing.tiles import BIG_SUIT, BLANK, ZERO
from patience.games.calculation.rules import STOCK
from patience.games.calculation.tiles import BIG_BACK, BIG_FACE, BIG_SLOT
from patience.rules.cards import RANK, SUIT_SHIFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.stage import Stage
    from patience.games.view import View


class Stock:
    def __init__(self, stage: Stage, view: View) -> None:
        art = self._art = stage.art
        group = view.group
        cards = read_sheet(stage.layout, "big-cards", "games/calculation")
        ranks = read_sheet(stage.layout, "big-ranks", "games/calculation")
        font = stage.text.font
        width, height = cards.width, cards.height
        letter, line = font.width, font.height
        x = width // 12
        y = height + 3 * x
        view.xs[STOCK] = 3 * x
        view.ys[STOCK] = y + height // 4
        self._back = add_grid(group, cards, art.plain, x, x)
        self._face = add_grid(group, cards, art.plain, x, y)
        middle = x + width // 2
        colours = palette((CLEAR, WHITE, GOLD))
        self._count = add_grid(
            group, font, colours, middle - letter, x + (height - line + 1) // 2, 2
        )
        self._tag = add_grid(group, font, colours, middle - 2 * letter, y + height + x, 4)
        paint(self._tag, stage.text.tiles("[SEL][>]"))
        self._ink = palette((CLEAR, BACK))
        self._index = add_grid(
            group, ranks, self._ink, middle - ranks.width // 2, y + 3 * x // 2, 1, 2
        )

    def draw(self, cards: bytearray) -> None:
        left = len(cards) - 1
        if left < 1 or self._back[0] != BIG_BACK:
            paint(self._back, (BIG_BACK if left > 0 else BIG_SLOT,))
            paint(self._face, (BIG_FACE if cards else BIG_SLOT,))
        count = self._count
        count[0] = ZERO + left // 10 if left > 0 else BLANK
        count[1] = ZERO + left % 10 if left > 0 else BLANK
        suit = cards[-1] >> SUIT_SHIFT if cards else 0
        self._ink[1] = self._art.plain[INK + suit] or 0
        self._index[0] = cards[-1] & RANK if cards else BLANK
        self._index[1] = BIG_SUIT + suit if cards else BLANK

    def show_fit(self, fits: bool) -> None:
        """Name the button that sends the turned card up, while a ladder wants it."""
        if self._tag.hidden == fits:
            self._tag.hidden = not fits

    def gild(self, gold: bool) -> None:
        colours = self._art.gold if gold else self._art.plain
        if self._face.pixel_shader is not colours:
            self._face.pixel_shader = colours
