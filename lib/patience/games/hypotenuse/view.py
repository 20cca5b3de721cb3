"""Draws Hypotenuse: ten columns, under a band for the stock and the eight foundations."""

from __future__ import annotations

from patience.drawing.colours import GOLD, INK, PANEL, SLOT, WHITE
from patience.drawing.sheets import add_block, add_grid, hide, paint, palette, place, read_sheet
from patience.drawing.view import View
from patience.games.hypotenuse.rules import RULES
from patience.games.hypotenuse.tableau import FIRST_FOUNDATION, PILES, STOCK
from patience.games.hypotenuse.tiles import BACK, DEALS, PIPS
from patience.tableau.view import TableauView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.stage import Stage

_CHIPS = 14


def _chip(foundation: int) -> int:
    """Its place in the band: after the stock's two, each suit has its pip and then its pair."""
    number = foundation - FIRST_FOUNDATION
    return 3 + number // 2 * 3 + number % 2


class HypotenuseView(TableauView):
    def __init__(self, stage: Stage) -> None:
        layout = stage.layout
        stage.art.use_deck("cards")
        xs = [pile * layout.card_width for pile in range(PILES)]
        super().__init__(stage, RULES, xs, layout.row * 9 // 7, [])
        chips = read_sheet(layout, "chips", "games/hypotenuse")
        add_block(stage.table, PANEL, 0, 0, layout.width, self.top)
        self._band = add_grid(stage.table, chips, stage.art.plain, 0, 0, _CHIPS)
        paint(self._band, (BACK, 0, PIPS, 0, 0, PIPS + 1, 0, 0, PIPS + 2, 0, 0, PIPS + 3))
        for pile in range(FIRST_FOUNDATION, len(self.xs)):
            self.xs[pile] = _chip(pile) * chips.width
        self.xs[STOCK] = chips.width
        lit = [PANEL] * (WHITE + 1)
        lit[SLOT] = GOLD
        lit[WHITE] = INK + 1
        self._target = add_grid(stage.table, chips, palette(lit))
        hide(self._target)
        self.battery_at = (layout.width - layout.card_width, 0)

    def draw_slot(self, pile: int, cards: bytearray) -> None:
        if pile == STOCK:
            self._band[1] = DEALS + (len(cards) + PILES - 1) // PILES
        else:
            self._band[_chip(pile)] = len(cards)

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
