"""Hypotenuse's buttons: Select, when it cannot deal, shows the move that is left."""

from patience.games.hypotenuse.rules import DEAL, RULES
from patience.games.hypotenuse.tableau import PILES, STOCK
from patience.rules import NO_MOVE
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
        move = _last_way(position)
        if move != NO_MOVE:
            return Proposal([move], "[A] play this move  [B] no", "Shift a run to free a card")
        return Proposal([DEAL])

    def keys(self, position: bytearray) -> str:
        if _last_way(position) != NO_MOVE:
            return "[SEL] shows a move"
        return "[A] lift [_] look" if RULES.refusal(position, DEAL) else "[A] lift [SEL] deal"


def _last_way(position: bytearray) -> int:
    """A sideways move, when nothing else is left and so the table looks dead."""
    if height(position, STOCK) or RULES.forward_move(position) != NO_MOVE:
        return NO_MOVE
    return RULES.freeing_split(position)
