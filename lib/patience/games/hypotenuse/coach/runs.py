"""The second half of the Hypotenuse coach's scoring: how each run could get away."""

from __future__ import annotations

from patience.games.hypotenuse.coach.table import UNSEEN_LIKE
from patience.games.hypotenuse.coach.terms import (
    BASES,
    BLOCK,
    COVER,
    END,
    ENDS,
    ESCAPE,
    OPEN,
    REST,
    RIVALS,
    RUNS,
    WAIT,
)
from patience.games.hypotenuse.tableau import LIKE
from patience.rules.cards import FACE_DOWN, KING, RANK, RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array


def score_runs(cards: bytearray, notes: bytearray, weights: array[int]) -> int:
    """Score the runs that score_piles noted, each pile's from the bottom up."""
    total = beneath = lowest = hidden = 0
    entry = RUNS + 1 + 3 * notes[RUNS]
    while entry > RUNS + 1:
        entry -= 3
        base = notes[entry + 1]
        if base >= FACE_DOWN:
            beneath = KING + base - FACE_DOWN
            hidden = (beneath > KING) + (beneath > KING + 3)
            lowest = KING
            continue
        depth = notes[entry] >> 6
        near = depth if depth < 2 else 2
        end = notes[entry] & LIKE & ~FACE_DOWN
        child = (end ^ RED) - 1
        comers = cards[UNSEEN_LIKE + child] + notes[BASES + child]
        end = (end & RANK) - 1
        total += weights[END + end * 15 + near * 5 + comers]
        rank = (base & RANK) - 1
        if rank < KING - 1 or beneath != KING:
            parent = ((base & LIKE) ^ RED) + 1
            unseen = cards[UNSEEN_LIKE + parent]
            in_view = notes[ENDS + parent]
            parents = unseen + in_view
            if parents > 3:
                parents = 3
            if rank < KING - 1:
                rivals = notes[BASES + (base & LIKE)]
                rivals = rivals - 1 if rivals < 3 else 2
                total += weights[
                    RIVALS + rivals * 20 + (in_view if in_view < 3 else 3) * 5 + unseen
                ]
                way = notes[OPEN + parent] * 4 + (unseen if unseen < 3 else 3)
                total += weights[ESCAPE + way * 9 + near * 3 + hidden]
                total += weights[WAIT + notes[entry + 2] * 4 + parents]
            total += weights[REST + rank * 23 + beneath]
            total += weights[COVER + rank * 12 + depth * 3 + hidden]
            if rank >= lowest:
                total += weights[BLOCK + (rank - lowest) * 4 + parents]
        beneath = end
        if end < lowest:
            lowest = end
    return total
