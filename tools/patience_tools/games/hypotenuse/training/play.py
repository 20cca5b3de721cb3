"""Plays Hypotenuse at native speed, with the board's own search and scoring."""

from typing import Any

import numpy as np
from numba import njit

from patience.games.hypotenuse.coach.order import shortest_turn
from patience.games.hypotenuse.coach.score import score
from patience.games.hypotenuse.coach.search import (
    BEST,
    KEYS,
    KINDS,
    LONGEST_LINE,
    NODE,
    NODES,
    grow,
    trace,
)
from patience.games.hypotenuse.coach.steps import SAFE, list_steps
from patience.games.hypotenuse.coach.table import (
    CARDS_SIZE,
    MOST_STEPS,
    MOVE,
    STEP,
    TABLE_SIZE,
    copy,
    read,
    take_step,
)
from patience.games.hypotenuse.coach.terms import ENDS, NOTES_SIZE, NOWHERE
from patience.games.hypotenuse.rules import CARDS
from patience.games.hypotenuse.tableau import FIRST_FOUNDATION, PILES, STOCK
from patience.rules import PLACES
from patience.rules.cards import FACE_DOWN, KING, SUIT_SHIFT, shuffle
from patience_tools.games.hypotenuse.training.native import Recorder

_MOST_PLANS = 50  # one for each card turned up and each deal
_MOST_TERMS = 600  # of one table


@njit
def _lay_out(deal: int, piles: Any, heights: Any) -> None:
    pack = _zeros(CARDS)
    for index in range(CARDS):
        pack[index] = index // KING % 4 << SUIT_SHIFT | index % KING + 1 | FACE_DOWN
    shuffle(pack, deal)
    for index in range(CARDS):
        piles[STOCK, index] = pack[index]
    heights[STOCK] = CARDS
    for width in range(PILES - 1, 0, -1):
        _deal(piles, heights, width, 0)
    _deal(piles, heights, PILES, FACE_DOWN)


@njit
def _deal(piles: Any, heights: Any, width: int, turn: int) -> None:
    for pile in range(width - 1, max(width - heights[STOCK], 0) - 1, -1):
        heights[STOCK] -= 1
        piles[pile, heights[pile]] = piles[STOCK, heights[STOCK]] ^ turn
        heights[pile] += 1


@njit
def _show(piles: Any, heights: Any, seen: Any) -> None:
    """Write the position as a coach gets it. Only the foundations' heights are read."""
    seen[0] = len(heights) + 1
    for pile in range(len(heights)):
        seen[pile + 1] = seen[pile] + heights[pile]
        for index in range(heights[pile] if pile < PILES else 0):
            seen[seen[pile] + index] = min(piles[pile, index], FACE_DOWN)


@njit
def _make(piles: Any, heights: Any, table: Any, cards: Any, step: int) -> None:
    """Take a step on the model, and bring the real piles into line with it."""
    take_step(table, cards, step)
    for pile in divmod(step & MOVE, PLACES):
        if pile < PILES:
            count = 0
            spot = table[pile]
            while spot:
                count += 1
                spot = table[spot]
            heights[pile] = count
            spot = table[pile]
            if cards[spot] > FACE_DOWN:
                piles[pile, count - 1] ^= FACE_DOWN
            while cards[spot] < FACE_DOWN:
                count -= 1
                piles[pile, count] = cards[spot]
                spot = table[spot]
    for place in range(FIRST_FOUNDATION, len(heights)):
        heights[place] = table[place]


@njit
def _zeros(count: int) -> Any:
    """In place of a bytearray: numba would not let a difference of unsigned bytes be negative."""
    return np.zeros(count, np.int16)


@njit
def _wide_zeros(count: int) -> Any:
    return np.zeros(count, np.int32)


@njit
def _search(model: Any, weights: Any, work: int, strict: bool, line: Any) -> int:
    """As make_plan does on the board. Returns the length of the best line."""
    ratings, links = _wide_zeros(NODES), _wide_zeros(NODES)
    steps = _wide_zeros(MOST_STEPS)
    tree = (ratings, links, _zeros(NODES), _zeros(KEYS // 8 + 1), _zeros(KINDS), line, steps)
    ratings[0] = NODE + 1
    tally = np.array([1, 0, work, int(strict), 0, 0])
    while grow(tree, model, weights, tally):
        pass
    return trace(links, tally[BEST] & NODE, line)


@njit
def play(deal: int, strict: bool, weights: Any, work: int) -> tuple[int, Any, Any]:
    """Plays a deal. Returns the number of cards sent up, `terms` and `plans`.

    For the table that each plan aimed at, `terms` has the weights that make up its score, and a
    row of `plans` has the deals left and the end of its stretch of `terms`.
    """
    piles = np.zeros((PILES + 1, CARDS), np.int16)
    heights = _zeros(FIRST_FOUNDATION + 8)
    seen, root, table = _zeros(TABLE_SIZE), _zeros(TABLE_SIZE), _zeros(TABLE_SIZE)
    cards, notes, blank = _zeros(CARDS_SIZE), _zeros(NOTES_SIZE), _zeros(NOTES_SIZE)
    blank[:ENDS].fill(NOWHERE)
    takers, zeros = _zeros(FACE_DOWN), _zeros(FACE_DOWN)
    model = (root, table, cards, notes, blank, takers, zeros)
    line, steps = _wide_zeros(LONGEST_LINE), _wide_zeros(MOST_STEPS)
    recorder: Any = Recorder(_zeros(_MOST_PLANS * _MOST_TERMS), np.zeros(1, np.int64))
    plans = np.zeros((_MOST_PLANS, 2), np.int16)
    made = 0
    _lay_out(deal, piles, heights)
    while True:
        _show(piles, heights, seen)
        read(seen, root, cards)
        copy(takers, zeros)
        found = list_steps(root, cards, takers, steps)
        if found & SAFE:
            _make(piles, heights, root, cards, steps[0] & STEP)
            continue
        if not found and not root[STOCK]:
            up = seen[len(heights)] - seen[FIRST_FOUNDATION]
            return up, recorder.terms[: recorder.used[0]].copy(), plans[:made].copy()
        length = _search(model, weights[root[STOCK]], work, strict, line)
        copy(table, root)
        turns = shortest_turn(table, cards, line, length)
        for index in range(length - 1, -1, -1):
            if line[index]:
                _make(piles, heights, root, cards, line[index] & STEP)
        if not length:
            assert root[STOCK], "the search found no move"
            _deal(piles, heights, PILES, FACE_DOWN)
        if turns or not length:
            copy(notes, blank)
            copy(takers, zeros)
            score(table, cards, notes, recorder, list_steps(table, cards, takers, steps))
            plans[made, 0] = root[STOCK]
            plans[made, 1] = recorder.used[0]
            made += 1
