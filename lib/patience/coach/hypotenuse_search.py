"""The Hypotenuse coach's best-first search for the best table that known cards can reach.

A line goes on after it uncovers a face-down card, leaving that pile alone. So rival lines are
compared where they end, and the scoring need not foresee the moves that are left.
"""

from __future__ import annotations

from patience.coach.hypotenuse_score import score
from patience.coach.hypotenuse_steps import FORWARD, LOOSE, SAFE, STEP_COUNT, TURNING, list_steps
from patience.coach.hypotenuse_table import MOST_STEPS, STEP, STEP_BITS, copy, take_step
from patience.rules.tableau import PILES, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NODES = 500
LONGEST_LINE = 64
KEYS = 16381
KINDS = 256
KIND_SHIFT = 7
NODE_BITS = 10
NODE = (1 << NODE_BITS) - 1
LIFT = 1 << 17
NO_STOP = 1 << 15

# The places of `tally`.
COUNT = 0
BEST = 1
WORK = 2
IS_STRICT = 3


def _key(number: int) -> int:
    return number * number * number % KEYS * 5279


def trace(links: Any, node: int, line: Any) -> int:
    """Write the steps to a node into `line`, last first, and return how many they are."""
    length = 0
    while node:
        line[length] = links[node] & STEP
        node = links[node] >> STEP_BITS
        length += 1
    return length


def grow(tree: Any, model: Any, weights: Any, tally: Any) -> bool:
    """Visit the most promising open node. False once the search is over."""
    ratings, links, keys, met, gains, tries, line, steps = tree
    root, table, cards, notes, blank, takers, zeros = model
    rating = max(ratings)
    if rating <= 0:
        return False
    node = rating & NODE
    length = trace(links, node, line)
    if (
        tally[COUNT] + MOST_STEPS > len(ratings)
        or length == LONGEST_LINE
        or tally[WORK] >= tally[4]
    ):
        tally[BEST] = max(tally[BEST], rating - (NO_STOP << NODE_BITS - 1))
        return False
    copy(table, root)
    tally[WORK] += 1
    while length:
        length -= 1
        take_step(table, cards, line[length])
    copy(takers, zeros)
    found = list_steps(table, cards, takers, steps)
    value = before = -ratings[links[node] >> STEP_BITS]
    if not found & SAFE:
        copy(notes, blank)
        value = worth = LIFT + score(table, cards, notes, weights)
        if node:
            kind = (links[node] & STEP) >> KIND_SHIFT
            tries[kind] += 1
            gains[kind] = (value - before) * tally[8] // 4 - tally[5] - tries[kind] * tally[6]
        forced = found & FORWARD and tally[IS_STRICT]
        if found & TURNING:
            if forced:
                worth -= tally[7]
        elif forced or not table[STOCK]:
            left = 0
            for pile in range(PILES):
                left += table[pile]
            if not left and not table[STOCK]:
                tally[BEST] = node
                return False
            worth = worth - NO_STOP if node else 0
        tally[BEST] = max(tally[BEST], worth << NODE_BITS | node)
    ratings[node] = -value
    for index in range(found & STEP_COUNT):
        step = steps[index]
        kind = (step & STEP) >> KIND_SHIFT
        key = keys[node]
        if step & LOOSE:
            key += _key(KINDS + kind & ~1)
        if kind & 1:
            key += _key(KINDS + kind)
        key %= KEYS
        if not met[key >> 3] >> (key & 7) & 1:
            met[key >> 3] |= 1 << (key & 7)
            new = tally[COUNT]
            tally[COUNT] += 1
            keys[new] = key
            links[new] = node << STEP_BITS | step & STEP
            ratings[new] = (
                rating if found & SAFE else value + gains[kind] + tally[5] << NODE_BITS
            ) & ~NODE | new
    return True
