"""Hypotenuse's buttons."""

from patience.buttons import SELECT, A
from patience.games.controls import Controls, Proposal, refuse
from patience.games.hypotenuse.rules import DEAL, refusal
from patience.games.hypotenuse.tableau import PILES, STOCK, UP, cards_moved, forward_move, home
from patience.rules import move_of
from patience.rules.cards import ACE, RANK
from patience.rules.piles import height, top


def _targets(position: bytearray, source: int) -> list[int]:
    """Where lifted cards may go. First is an ace's foundation, or else the pile that takes most."""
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
        first = len(found) if card & RANK == ACE else first
        found.append(UP)
    return found[first:] + found[:first]


class HypotenuseControls(Controls):
    def keys(self, position: bytearray) -> str:
        return "[A] lift [_] look" if refusal(position, DEAL) else "[A] lift [SEL] deal"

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
        return Proposal(moves, "[A] drop [B] back" + (" [<>] others" if len(moves) > 1 else ""))
