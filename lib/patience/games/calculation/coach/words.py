"""Puts the reasons for the Calculation coach's moves into a player's words.

A reason fits four lines of 18 columns, and comes with the slots that it means.
"""

from __future__ import annotations

from patience.games.calculation.coach.plan import NEXT, OPEN, SLOT_RANKS, TOPS, UP
from patience.games.calculation.rules import PILES, STOCK, homes
from patience.rules import PLACES
from patience.rules.cards import KING, RANK, rank_name
from patience.rules.piles import STRICT, height, top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.games.advice import Marks

    Reason = tuple[str, list[int]]


def explain(position: bytearray, line: bytes, plan: bytearray | None) -> tuple[str, Marks]:
    """The reason for the line's first move, and its rungs. `plan` is for after the last move."""
    target = line[0] % PLACES
    if target < PILES:
        reason, slots = _onto_pile(position, target, plan)
    else:
        reason, slots = _onto_ladder(position, line, plan)
    return reason, tuple((PILES + slot // KING, slot % KING) for slot in slots)


def _onto_pile(position: bytearray, target: int, plan: bytearray | None) -> Reason:
    name, covered = rank_name(top(position, STOCK)), rank_name(top(position, target))
    depth = height(position, target)
    if not plan:
        if depth:
            return f"Least bad place: covering the {covered} buries the fewest", []
        return f"The {name} covers nothing here", []
    slot = _slot_of(plan, plan[TOPS + target])
    king = SLOT_RANKS[slot] == KING
    if not depth:
        if king:
            return "Kings go up last. Here one covers nothing", [slot]
        return f"The {name} covers nothing, and waits for the {slot // KING + 1}s ladder", [slot]
    under = _slot_of(plan, plan[TOPS + target] - 1)
    ours, theirs = slot // KING, under // KING
    if king and name == covered:
        reason = "Kings go up last, so they can share a pile"
    elif ours == theirs:
        reason = f"The {ours + 1}s ladder needs the {covered} after the {name}"
    else:
        # The plan has the card go up first, but the other ladder may have to wait for that.
        sooner = slot - plan[NEXT + ours] < under - plan[NEXT + theirs]
        if sooner:
            reason = f"The {name} can go up the {ours + 1}s before the {theirs + 1}s need the "
        else:
            reason = f"Least harm: the {ours + 1}s take the {name}, and then the {theirs + 1}s the "
        reason += covered
    return reason, [slot, under]


def _onto_ladder(position: bytearray, line: bytes, plan: bytearray | None) -> Reason:
    source, target = divmod(line[0], PLACES)
    slot = _next_slot(position, target)
    turned = top(position, STOCK)
    if source != STOCK:
        if plan and not turned:
            return "The rest all goes up now", [slot]
        if line[-1] == STOCK * PLACES + target:
            last = slot + len([move for move in line[1:] if move % PLACES == target])
            return f"Leads up to the turned {rank_name(turned)}", [slot, last]
        if line[-1] == STOCK * PLACES + source:
            return f"Clears a place for the {rank_name(turned)}", [slot]
    # With a turned card of the same rank, the plan does not show which is the "other" one.
    if plan and (source == STOCK or SLOT_RANKS[slot] != turned & RANK):
        for place in homes(position, source):
            other = _next_slot(position, place)
            if other != slot and plan[other] != UP:
                return _between_ladders(position, slot, other, plan)
    if source == STOCK:
        name = rank_name(turned)
        if position[STRICT]:
            return f"The {name} fits: it must go up", [slot]
        return f"The {name} fits here", [slot]
    if height(position, source) == 1:
        return "Empties a pile", [slot]
    return f"Uncovers the {rank_name(position[position[source + 1] - 2])}", [slot]


def _between_ladders(position: bytearray, slot: int, other: int, plan: bytearray) -> Reason:
    """Why a card takes `slot`, though it fits `other` too."""
    name, after = rank_name(SLOT_RANKS[slot]), SLOT_RANKS[slot + 1]
    ours, theirs = slot // KING + 1, other // KING + 1
    tops = [top(position, pile) & RANK for pile in range(PILES)]
    if after and after in tops and plan[slot + 1] != OPEN:
        reason = f"On the {ours}s ladder, the {rank_name(after)} can follow it from a pile"
        return reason, [slot, slot + 1]
    if plan[other] != OPEN:
        reason = f"The {theirs}s ladder can have another {name} from the piles"
    elif slot % KING < other % KING:
        reason = f"The {ours}s ladder has further to go than the {theirs}s"
    else:
        reason = f"The {theirs}s ladder can wait: another {name} is still to come"
    return reason, [slot, other]


def _next_slot(position: bytearray, foundation: int) -> int:
    return (foundation - PILES) * KING + height(position, foundation)


def _slot_of(plan: bytearray, card: int) -> int:
    slot = 0
    while plan[slot] != card:  # the board's bytearrays cannot look for an int
        slot += 1
    return slot
