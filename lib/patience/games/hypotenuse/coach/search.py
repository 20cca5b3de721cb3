"""The Hypotenuse coach's best-first search for the best table that known cards can reach.

A line goes on after it uncovers a face-down card, leaving that pile alone. So rival lines are
compared where they end, and the scoring need not foresee the moves that are left.

The tree is a tuple of arrays. By node, `links` holds its parent and last step, `keys` a hash of
its table, and `ratings` its promise above its own number, or minus its score once it is visited.
`met` has a bit for each key. By kind of step, `gains` holds what it last added to a score.
"""

from __future__ import annotations

from patience.games.hypotenuse.coach.score import score
from patience.games.hypotenuse.coach.steps import (
    FORWARD,
    LOOSE,
    SAFE,
    STEP_COUNT,
    TURNING,
    list_steps,
)
from patience.games.hypotenuse.coach.table import MOST_STEPS, STEP, STEP_BITS, copy, take_step
from patience.games.hypotenuse.coach.terms import ODDS, ODDS_STEP, RUNS, SHOWN
from patience.games.hypotenuse.tableau import PILES, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NODES = 480
LONGEST_LINE = 64
KEYS = 16381  # a prime
KINDS = 256  # a kind of step is its spot and THEN_UP
_KIND_SHIFT = 7
_NODE_BITS = 10
NODE = (1 << _NODE_BITS) - 1
_LIFT = 1 << 17  # keeps every score positive
_NO_STOP = 1 << 15  # marks down a table where neither a deal nor a new card follows
_EARLY_DEAL = 24  # and one where free play would deal with a move left
_HOPE = 60  # the gain expected of a kind of step that is yet to be tried

# The places of `tally`.
COUNT = 0  # of nodes
BEST = 1  # the best place to stop, as a rating
WORK = 2  # what is left of it, in thousands of instructions
IS_STRICT = 3
LAST = 4  # the node that the working table shows
DEPTH = 5  # its steps from the root

# What a visit takes from WORK: fitted to instruction counts on MicroPython.
_VISIT_WORK = 140
_STEP_WORK = 7
_SCORE_WORK = 130
_RUN_WORK = 9
_CARD_WORK = 5
# Once a line scores this, the game looks won and a better line is not worth a long wait.
_SURE = 256
_SURE_WORK = 35_000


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
    ratings, links, keys, met, gains, line, steps = tree
    root, table, cards, notes, blank, takers, zeros = model
    rating = max(ratings)
    if rating <= 0:
        return False
    node = rating & NODE
    parent = links[node] >> STEP_BITS
    if node and parent == tally[LAST]:
        line[0] = links[node] & STEP
        length = 1
        tally[DEPTH] += 1
    else:
        copy(table, root)
        length = tally[DEPTH] = trace(links, node, line)
    if tally[WORK] < 0 or tally[COUNT] + MOST_STEPS > NODES or tally[DEPTH] == LONGEST_LINE:
        # An unfinished line beats one that ends where play cannot stop.
        tally[BEST] = max(tally[BEST], rating - (_NO_STOP // 2 << _NODE_BITS))
        return False
    tally[LAST] = node
    tally[WORK] -= _VISIT_WORK + _STEP_WORK * length
    while length:
        length -= 1
        take_step(table, cards, line[length])
    copy(takers, zeros)
    found = list_steps(table, cards, takers, steps)
    value = -ratings[parent]
    worth = value - _NO_STOP  # a table with a safe card left is not worth scoring
    if not found & SAFE:
        if not table[STOCK] and not max(table[:PILES]):
            tally[BEST] = node  # a win
            return False
        copy(notes, blank)
        worth = _LIFT + score(table, cards, notes, weights, found)
        tally[WORK] -= _SCORE_WORK + _RUN_WORK * notes[RUNS] + _CARD_WORK * notes[SHOWN]
        if node:
            gains[(links[node] & STEP) >> _KIND_SHIFT] = worth - value - _HOPE
        value = worth
        if not found & TURNING:
            if not table[STOCK] or found & FORWARD and tally[IS_STRICT]:
                worth = worth - _NO_STOP if node else 0
            elif found & FORWARD:
                worth -= _EARLY_DEAL
    tally[BEST] = max(tally[BEST], worth << _NODE_BITS | node)
    if worth + weights[ODDS] * ODDS_STEP > _LIFT + _SURE:
        tally[WORK] = min(tally[WORK], _SURE_WORK)
    ratings[node] = -value
    for index in range(found & STEP_COUNT):
        step = steps[index]
        kind = (step & STEP) >> _KIND_SHIFT
        # Tables count as one if the same cards have gone up and have come into sequence.
        key = keys[node]
        if step & LOOSE:
            key += (KINDS + kind & ~1) ** 3
        if kind & 1:
            key += (KINDS + kind) ** 3
        key %= KEYS
        if not met[key >> 3] >> (key & 7) & 1:
            met[key >> 3] |= 1 << (key & 7)
            new = tally[COUNT]
            tally[COUNT] += 1
            keys[new] = key
            links[new] = node << STEP_BITS | step & STEP
            promise = rating >> _NODE_BITS if found & SAFE else value + gains[kind] + _HOPE
            ratings[new] = promise << _NODE_BITS | new
    return True
