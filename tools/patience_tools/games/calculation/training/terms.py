"""The table entries that add up to a Calculation plan's score, compiled for training.

This follows `patience.games.calculation.coach.score`, which explains it. A test holds the two equal.
"""

from itertools import combinations_with_replacement

import numpy as np
from numba import njit

from patience.games.calculation.coach import plan as calculation_plan
from patience.games.calculation.coach.plan import DEPTH, NEXT, PILE_SHIFT, SLOTS, UP
from patience.games.calculation.coach.score import (
    BAND,
    BANDS,
    BLOCKED,
    COUNTS,
    DAMAGES,
    DECISIONS,
    DELAY_TABLE,
    FIRST_BLOCKED,
    FIRST_SHAPE,
    GUARDS,
    LEAST_DAMAGE,
    PILE_TABLE,
    ROW,
    RUNG_TABLE,
    SHAPE,
    SHAPES,
    SLOT_TABLE,
    WASTE_TABLE,
)
from patience.games.calculation.rules import PILES
from patience.rules.cards import KING

SLOT_RANKS = np.array(list(calculation_plan.SLOT_RANKS))
MOST_TERMS = 2 * DECISIONS + PILES
NO_ROOM = DAMAGES - 1  # the damage of a pile that cannot take the card at all
# Each shape is the damage at the four piles, least first.
SHAPE_DAMAGES = np.array(list(combinations_with_replacement(range(DAMAGES), PILES)))

_BAND_STARTS = (1, 2, 3, 5, 8, 12, 18)
_DAMAGE_STARTS = (1, 3, 6)
_DAMAGE_CODES = np.array([1, 5, 21, 55, 0])  # any four of these have a sum of their own

# The rows of the working memory.
_ENDS, _LADDERS, _ABOVE, _TOPS, _WAITS, _OPEN, _LEFT, _SORTED, _KEYS = range(9)


def fixed_tables() -> np.ndarray:
    """The entries before RUNG_TABLE, which are not trained."""
    tables = np.zeros(RUNG_TABLE, np.int8)
    counts = np.arange(DECISIONS + 1)
    tables[:BAND] = _DAMAGE_CODES[np.digitize(counts, _DAMAGE_STARTS)]
    tables[BAND:SHAPE] = np.digitize(counts, _BAND_STARTS)
    tables[SHAPE + _DAMAGE_CODES[SHAPE_DAMAGES].sum(axis=1)] = np.arange(SHAPES)
    tables[LEAST_DAMAGE:] = SHAPE_DAMAGES[:, 0]
    return tables


def working_memory() -> np.ndarray:
    return np.zeros((_KEYS + 1, (KING + 1) * PILES), np.int64)


@njit(inline="always")
def _excess(wait: int, other: int) -> int:
    more = (wait | GUARDS) - other
    ahead = more & GUARDS
    return more & ahead - (ahead >> 5)


@njit(inline="always")
def _total(wait: int) -> int:
    """The sum of a wait's four counts, which one multiplication gathers in the top one."""
    return (wait & COUNTS) * 0x41041 >> 18 & 63


@njit
def list_terms(plan: np.ndarray, tables: np.ndarray, memory: np.ndarray, terms: np.ndarray) -> int:
    """Fills `terms` with the indexes of the plan's entries. Returns how many: 0 if it is dead."""
    for rank in range(KING + 1):
        memory[_LEFT, rank] = memory[_SORTED, rank] = 0
    for slot in range(SLOTS):
        memory[_LEFT, SLOT_RANKS[slot]] += plan[slot] == 0
    for index in range(2 * PILES):
        memory[_ENDS, index] = plan[NEXT + index]
        memory[_LADDERS, index] = memory[_ABOVE, index] = memory[_TOPS, index] = 0
    count = found = ladder = stalled = 0
    while stalled < PILES:
        slot = memory[_ENDS, ladder]
        wait = memory[_LADDERS, ladder]
        while True:
            card = int(np.int64(plan[slot]))
            pile = card >> PILE_SHIFT
            if not card:
                memory[_WAITS, found] = wait
                memory[_OPEN, found] = slot
                found += 1
                wait += 1 << 6 * ladder
            elif card == memory[_ENDS, PILES + pile]:
                memory[_ENDS, PILES + pile] = card - 1
                above = memory[_ABOVE, pile]
                more = _excess(above, wait)
                delay = tables[BAND + _total(more)]
                row = memory[_LEFT, SLOT_RANKS[slot]] * BANDS + tables[BAND + _total(wait)]
                terms[count] = WASTE_TABLE + row * BANDS + delay
                terms[count + 1] = DELAY_TABLE + slot * BANDS + delay
                count += 2
                wait = wait + more | above & BLOCKED
                if wait and not above:
                    memory[_TOPS, pile] = wait & COUNTS
                    wait |= FIRST_BLOCKED << pile
                memory[_ABOVE, pile] = wait
            else:
                break
            slot += 1
            stalled = 0
        memory[_ENDS, ladder] = slot
        memory[_LADDERS, ladder] = wait
        stalled += 1
        ladder = (ladder + 1) % PILES
    for pile in range(PILES):
        if memory[_ENDS, PILES + pile] & DEPTH:
            return 0
        terms[count] = PILE_TABLE + tables[BAND + _total(memory[_TOPS, pile])]
        count += 1
    for index in range(found):
        slot = memory[_OPEN, index]
        wait = memory[_WAITS, index]
        key = 0 if plan[slot - 1] == UP else 1
        if wait:
            code = 0
            for pile in range(PILES):
                top = memory[_TOPS, pile]
                damage = _total(_excess(wait, top)) * (top != 0)
                code += tables[damage] * (wait & FIRST_BLOCKED << pile == 0)
            shape = tables[SHAPE + code]
            terms[count] = RUNG_TABLE + slot * DAMAGES + tables[LEAST_DAMAGE + shape]
            count += 1
            key = tables[BAND + 1 + _total(wait)] * SHAPES + FIRST_SHAPE + shape
        rank = SLOT_RANKS[slot]
        place = rank * PILES + memory[_SORTED, rank]
        memory[_SORTED, rank] += 1
        while place > rank * PILES and memory[_KEYS, place - 1] > key:
            memory[_KEYS, place] = memory[_KEYS, place - 1]
            place -= 1
        memory[_KEYS, place] = key
    for rank in range(KING + 1):
        left = memory[_LEFT, rank]
        for order in range(left):
            row = left * (left - 1) // 2 + order
            terms[count] = SLOT_TABLE + row * ROW + memory[_KEYS, rank * PILES + order]
            count += 1
    return count
