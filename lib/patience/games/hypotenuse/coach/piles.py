"""The first half of the Hypotenuse coach's scoring: walks the piles and takes notes."""

from __future__ import annotations

from patience.games.hypotenuse.coach.table import UNSEEN_LIKE
from patience.games.hypotenuse.coach.terms import (
    BASES,
    CARD,
    DEEP,
    ENDS,
    FIRST_PILE,
    NEAREST,
    OPEN,
    PILE,
    RUNS,
    TOP,
)
from patience.games.hypotenuse.tableau import FIRST_FOUNDATION, LIKE, PILES
from patience.rules.cards import FACE_DOWN, KING, RANK, RED, SUIT_SHIFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array


def score_piles(table: bytearray, cards: bytearray, notes: bytearray, weights: array[int]) -> int:
    """Score each card and pile. `notes[RUNS]` is left as the number of entries after it."""
    total = 0
    entry = RUNS + 1
    for pile in range(PILES):
        spot = table[pile]
        card = cards[spot]
        runs = depth = base = 0
        while card < FACE_DOWN:
            like = card & LIKE
            if not runs:
                children = cards[UNSEEN_LIKE + (like ^ RED) - 1]
                total += weights[TOP + children * 3 + (notes[OPEN + like] == 0)]
            if depth < notes[OPEN + like]:
                notes[OPEN + like] = depth
            notes[ENDS + like] += 1
            notes[entry] = like | depth << 6
            while card & LIKE == like:
                if depth < notes[NEAREST + card]:
                    notes[NEAREST + card] = depth
                place = FIRST_FOUNDATION + (card >> SUIT_SHIFT) * 2
                gap = (card & RANK) - 1 - table[place]
                if gap < 0:
                    gap += KING + table[place] - table[place + 1]
                total += weights[CARD + gap * 4 + depth]
                base = card
                like = (like ^ RED) + 1
                spot = table[spot]
                card = cards[spot]
            notes[entry + 1] = base
            notes[entry + 2] = gap
            notes[BASES + (base & LIKE)] += 1
            entry += 3
            runs += 1
            if depth < DEEP:
                depth += 1
        notes[entry + 1] = card
        entry += 3
        footing = card - FACE_DOWN
        if not footing and base & RANK == KING:
            footing = 10
            notes[BASES + (base & LIKE)] -= 1
        total += weights[PILE + footing * 7 + (runs if runs < 6 else 6)]
        if not pile:
            total += weights[FIRST_PILE + footing * 3 + min(runs, 2)]
    notes[RUNS] = (entry - RUNS) // 3
    return total
