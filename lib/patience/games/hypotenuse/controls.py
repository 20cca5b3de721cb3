"""Hypotenuse's buttons."""

from patience.buttons import SELECT, A
from patience.games.controls import Controls, Proposal, refuse
from patience.games.hypotenuse.rules import DEAL, refusal
from patience.games.hypotenuse.tableau import PILES, STOCK, UP, cards_moved, forward_move, home
from patience.rules import move_of
from patience.rules.piles import height, top


def _targets(position: bytearray, source: int) -> list[int]:
    """Where lifted cards may go. The pile that takes the most is first, as most often wanted."""
    found: list[int] = []
    first = most = 0
    for pile in range(PILES):
        count = cards_moved(position, source, pile)
        if count:
            if count > most:
                first, most = len(found), count
            found.append(pile)
    card = top(position, source)
    if card and home(position, card):
        found.append(UP)
    return found[first:] + found[:first]


class HypotenuseControls(Controls):
    def keys(self, position: bytearray, cursor: int) -> str:
        if height(position, STOCK):
            return "[A] lift [B] undo [^]up [SEL] deal"
        return "[A] lift [B] undo [^] up [_] look"

    def propose(self, position: bytearray, cursor: int, button: int) -> Proposal:
        if button == SELECT:
            reason = height(position, STOCK) and refusal(position, DEAL)
            if reason:
                return Proposal([forward_move(position)], "[A] play this move  [B] no", reason)
            return Proposal([DEAL])
        if button != A:
            return Proposal([move_of(cursor, UP)])
        moves = [move_of(cursor, pile) for pile in _targets(position, cursor)]
        if not moves:
            return refuse("It has nowhere to go")
        if len(moves) > 1:
            return Proposal(moves, "[A] drop [B] back [<>] others")
        if height(position, STOCK):
            return Proposal(moves, "[A] drop [B] back [^]up [SEL] deal")
        return Proposal(moves, "[A] drop [B] back [^] up [_] look")
