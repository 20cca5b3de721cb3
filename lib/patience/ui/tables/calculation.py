"""Calculation's buttons."""

from __future__ import annotations

# Compiled with the table, so that no move has to wait for it.
import patience.games.calculation.endgame  # noqa: F401
from patience.buttons import SELECT, A
from patience.games.calculation.rules import PILES, STOCK, homes
from patience.rules import move_of
from patience.rules.cards import rank_name
from patience.ui.controls import BaseControls
from patience.ui.tables.calculation_view import CalculationView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App


class Controls(BaseControls):
    piles = PILES
    hand = STOCK

    def __init__(self, app: App) -> None:
        super().__init__(app, CalculationView(app.stage))

    def keys(self) -> str:
        if self.view.tops[STOCK]:
            return "[A] place [^] send up [B] undo"
        return "[_] look  [^] send up [B] undo"

    def act(self, button: int) -> None:
        if button == A and self.view.tops[STOCK]:
            self.attempt(move_of(STOCK, self.book.cursor))
            return
        source = STOCK if button == SELECT else self.book.cursor
        card = self.view.tops[source]
        moves = [move_of(source, home) for home in homes(self.session.position, source)]
        if len(moves) > 1:
            self.offer(moves, "[<>] which? [A] this [B] back")
        elif moves:
            self.make(moves)
        elif card:
            self.refuse("No ladder wants " + rank_name(card) + " next")
        else:
            self.refuse("The stock is used up" if source == STOCK else "That pile is empty")
