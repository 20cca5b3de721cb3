"""Hypotenuse's buttons: a deal that is refused shows the move that is left."""

from patience.games.hypotenuse.rules import DEAL, RULES
from patience.games.hypotenuse.tableau import PILES, STOCK
from patience.rules.controls import Proposal
from patience.rules.piles import height
from patience.tableau.controls import TableauControls


class HypotenuseControls(TableauControls):
    def __init__(self) -> None:
        super().__init__(RULES, "deal")
        self.places = PILES

    def select(self, position: bytearray, cursor: int) -> Proposal:
        reason = height(position, STOCK) and RULES.refusal(position, DEAL)
        if reason:
            return Proposal([RULES.forward_move(position)], "[A] play this move  [B] no", reason)
        return Proposal([DEAL])

    def keys(self, position: bytearray) -> str:
        return "[A] lift [_] look" if RULES.refusal(position, DEAL) else "[A] lift [SEL] deal"
