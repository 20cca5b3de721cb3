"""Lists the weights that add up to a Calculation plan's score, compiled for training.

The coach's score.py explains the method, but gives only the sum. A test holds the two equal.
"""

from itertools import combinations_with_replacement

import numpy as np
from numba import njit

from patience.games.calculation.coach import score
from patience.games.calculation.coach.plan import (
    DEPTH,
    LADDERS,
    NEXT,
    OPEN,
    PILE_SHIFT,
    SLOT_RANKS,
    SLOTS,
    TOPS,
    UP,
)
from patience.games.calculation.coach.score import BANDS, BLOCKER, COPIES, COUNTS, DAMAGES, GUARDS
from patience.games.calculation.rules import PILES
from patience.rules.cards import KING

LOOP = DAMAGES - 1  # the damage at a pile that cannot take the card at all
SHAPE_DAMAGES = np.array(list(combinations_with_replacement(range(DAMAGES), PILES)))

_CARDS = np.arange(score.STOCK_CARDS + 1)
_CODES = np.array([1, 5, 21, score.LAST_CODE, 0])  # of each damage
_CODE_OF = _CODES[np.digitize(_CARDS, (1, 3, 6))]  # where each damage after the first starts
_BAND_OF = np.digitize(_CARDS, (1, 2, 3, 5, 8, 12, 18))  # likewise
_SHAPE_OF = np.zeros(PILES * score.LAST_CODE + 1, int)
_SHAPE_OF[_CODES[SHAPE_DAMAGES].sum(axis=1)] = np.arange(score.SHAPES)
LOOKUPS = bytes([*_CODE_OF, *_BAND_OF, *_SHAPE_OF, *SHAPE_DAMAGES[:, 0]])


def new_notes() -> np.ndarray:
    """Room for `list_terms`, which would otherwise spend its time allocating."""
    sizes = dict.fromkeys(["nexts", "tops", "ladder_waits", "pile_waits", "blockers"], PILES)
    sizes |= {"slots": SLOTS, "waits": SLOTS, "to_come": KING + 1, "ranked": KING + 1}
    sizes |= {"columns": (KING + 1) * COPIES, "terms": 2 * score.STOCK_CARDS + PILES}
    return np.zeros(1, [(name, np.int32, size) for name, size in sizes.items()])


@njit(inline="always")
def _excess(wait: int, other: int) -> int:
    more = (wait | GUARDS) - other
    guards = more & GUARDS
    return more & guards - (guards >> score.GUARD)


@njit(inline="always")
def _cards(wait: int) -> int:
    return (wait & COUNTS) % score.SUM


@njit
def list_terms(plan: np.ndarray, room: np.ndarray) -> np.ndarray:
    """The indexes of the plan's weights, or none if it is dead. The next call overwrites them."""
    notes = room[0]
    terms, to_come, columns = notes.terms, notes.to_come, notes.columns
    for rank in range(KING + 1):
        to_come[rank] = notes.ranked[rank] = 0
    for slot in range(SLOTS):
        to_come[SLOT_RANKS[slot]] += plan[slot] == OPEN
    for n in range(PILES):
        notes.nexts[n], notes.tops[n] = plan[NEXT + n], plan[TOPS + n]
        notes.ladder_waits[n] = notes.pile_waits[n] = notes.blockers[n] = 0
    count = found = ladder = stalled = 0
    while stalled < LADDERS:
        slot, wait = notes.nexts[ladder], notes.ladder_waits[ladder]
        while True:
            card = plan[slot]
            pile = card >> PILE_SHIFT
            if card == OPEN:
                notes.slots[found], notes.waits[found] = slot, wait
                found += 1
                wait += 1 << score.COUNT_BITS * ladder
            elif card == notes.tops[pile]:
                notes.tops[pile] -= 1
                above = notes.pile_waits[pile]
                more = _excess(above, wait)
                delay = _BAND_OF[_cards(more)]
                row = to_come[SLOT_RANKS[slot]] * BANDS + _BAND_OF[_cards(wait)]
                terms[count] = score.WASTE_WEIGHTS + row * BANDS + delay
                terms[count + 1] = score.DELAY_WEIGHTS + slot * BANDS + delay
                count += 2
                wait = wait + more | above & score.BLOCKERS
                if wait and not above:
                    notes.blockers[pile] = wait & COUNTS
                    wait |= BLOCKER << pile
                notes.pile_waits[pile] = wait
            else:
                break
            slot += 1
            stalled = 0
        notes.nexts[ladder], notes.ladder_waits[ladder] = slot, wait
        stalled += 1
        ladder = (ladder + 1) % LADDERS
    for pile in range(PILES):
        if notes.tops[pile] & DEPTH:
            return terms[:0]
        terms[count] = score.PILE_WEIGHTS + _BAND_OF[_cards(notes.blockers[pile])]
        count += 1
    for index in range(found):
        slot, wait = notes.slots[index], notes.waits[index]
        column = score.IS_NEXT if plan[slot - 1] == UP else score.BEHIND_DUE
        if wait:
            code = 0
            for pile in range(PILES):
                added = _cards(_excess(wait, notes.blockers[pile])) * (notes.blockers[pile] != 0)
                code += _CODE_OF[added] * (wait & BLOCKER << pile == 0)
            shape = _SHAPE_OF[code]
            terms[count] = score.RUNG_WEIGHTS + slot * DAMAGES + SHAPE_DAMAGES[shape, 0]
            count += 1
            column = score.BANDED + _BAND_OF[1 + _cards(wait)] * score.SHAPES + shape
        # Keep each rank's columns in order.
        rank = SLOT_RANKS[slot]
        place = rank * COPIES + notes.ranked[rank]
        notes.ranked[rank] += 1
        while place > rank * COPIES and columns[place - 1] > column:
            columns[place] = columns[place - 1]
            place -= 1
        columns[place] = column
    for rank in range(KING + 1):
        for order in range(to_come[rank]):
            row = to_come[rank] * (to_come[rank] - 1) // 2 + order
            terms[count] = score.OPEN_WEIGHTS + row * score.COLUMNS + columns[rank * COPIES + order]
            count += 1
    return terms[:count]


@njit
def add_up(weights: np.ndarray, terms: np.ndarray) -> int:
    total = 0
    for term in terms:
        total += weights[term]
    return total if len(terms) else score.DEAD
