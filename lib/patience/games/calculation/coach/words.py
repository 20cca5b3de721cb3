"""Puts the reasons for the Calculation coach's moves into a player's words."""

from __future__ import annotations

from patience.games.calculation.coach.plan import TOPS
from patience.games.calculation.rules import PILES, STOCK, homes
from patience.rules import PLACES
from patience.rules.cards import KING, RANK, rank_name
from patience.rules.piles import STRICT, height, top


def explain(position: bytearray, moves: bytes, plan: bytearray | None) -> str:
    """The reason for the first of these moves. `plan` is the one for after the last."""
    source, target = divmod(moves[0], PLACES)
    card = top(position, source)
    name = rank_name(card)
    turned = top(position, STOCK)
    if source != STOCK:
        if plan and not turned:
            return "The rest all goes up now"
        if turned and moves[-1] == STOCK * PLACES + target:
            return f"Leads up to the turned {rank_name(turned)}"
        if moves[-1] == STOCK * PLACES + source:
            return f"Clears a place for the {rank_name(turned)}"
        if height(position, source) == 1:
            return "Empties a pile"
        return f"Uncovers the {rank_name(position[position[source + 1] - 2])}"
    if target >= PILES:
        if len(homes(position, STOCK)) > 1:
            return f"The {name} helps most here" if plan else f"The {name} fits here"
        return f"The {name} fits: it must go up" if position[STRICT] else f"The {name} fits here"
    if not plan:
        return "Buries the fewest cards"
    slot = 0
    while plan[slot] != plan[TOPS + target]:
        slot += 1
    covered = top(position, target)
    if card & RANK == KING:
        if not covered:
            return "A king here buries nothing"
        return "Keeps kings together" if covered & RANK == KING else "Best place left for a king"
    if covered and plan[slot + 1] == plan[slot] - 1:
        return f"{name} then {rank_name(covered)} on ladder {slot // KING + 1}"
    return f"Saves the {name} for ladder {slot // KING + 1}"
