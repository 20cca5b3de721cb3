"""Self-play for training Calculation: a compiled, smaller form of the coach's search.

It makes the choices of `patience.games.calculation.coach.search`, but needs no moves, only plans.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from patience.games.calculation.coach import search as calculation_search
from patience.games.calculation.coach.plan import NEXT, PILE_SHIFT, PLAN_SIZE, SLOTS, TOPS, UP
from patience.games.calculation.coach.score import DEAD, DECISIONS, STAGES
from patience.games.calculation.rules import PILES, STOCK
from patience_tools.games.calculation.training.terms import (
    MOST_TERMS,
    SLOT_RANKS,
    list_terms,
    working_memory,
)

_KEPT = 6
# Plans tried for each card: about a quarter of what the board tries.
_PLACINGS = 16
_SWAPS = 28
_PAIRS = np.array(list(calculation_search.PAIRS)).reshape(-1, 2)
_EVERY_PLACE = (1 << STOCK) - 1


class Desk(NamedTuple):
    """A search's working memory. The best plans are in order, and end with a spare row."""

    plans: np.ndarray
    scores: np.ndarray
    memory: np.ndarray
    terms: np.ndarray


def new_desk() -> Desk:
    plans = np.zeros((_KEPT + 1, PLAN_SIZE), np.uint8)
    scores = np.zeros(_KEPT + 1, np.int64)
    return Desk(plans, scores, working_memory(), np.zeros(MOST_TERMS, np.uint16))


@njit
def _offer(desk: Desk, tables: np.ndarray, plan: np.ndarray) -> int:
    plans, scores, memory, terms = desk
    count = list_terms(plan, tables, memory, terms)
    if not count:
        return DEAD
    score = 0
    for index in range(count):
        score += tables[terms[index]]
    place = 0
    while place < _KEPT and scores[place] > score:
        place += 1
    if place < _KEPT and scores[place] != score:
        for row in range(_KEPT, place, -1):
            scores[row] = scores[row - 1]
            for index in range(PLAN_SIZE):
                plans[row, index] = plans[row - 1, index]
        scores[place] = score
        for index in range(PLAN_SIZE):
            plans[place, index] = plan[index]
    return score


@njit
def _send_up(plan: np.ndarray, pile: int, ladder: int) -> None:
    plan[plan[NEXT + ladder]] = UP
    plan[NEXT + ladder] += 1
    plan[TOPS + pile] -= 1


@njit
def _due_moves(start: np.ndarray) -> list[tuple[int, int]]:
    plan = start.copy()
    due = []
    ladder = 0
    while ladder < PILES:
        card = int(np.int64(plan[plan[NEXT + ladder]]))
        pile = card >> PILE_SHIFT
        if card and card == plan[TOPS + pile]:
            _send_up(plan, pile, ladder)
            due.append((pile, ladder))
            ladder = 0
        else:
            ladder += 1
    return due


@njit
def _make_way(
    start: np.ndarray, due: list[tuple[int, int]], rank: int, target: int, strict: bool
) -> tuple[bool, np.ndarray]:
    for attempt in range(1 + strict):
        places = (1 - attempt) << target if strict else _EVERY_PLACE
        tried = -1
        while places != tried:
            tried = reach = places
            plan = start.copy()
            for index in range(len(due) - 1, -1, -1):
                pile, ladder = due[index]
                touched = 1 << pile | 1 << PILES + ladder
                if touched & reach:
                    reach |= touched
                    _send_up(plan, pile, ladder)
            fits = 0
            for ladder in range(PILES):
                if SLOT_RANKS[plan[NEXT + ladder]] == rank:
                    fits |= 1 << PILES + ladder
            if fits >> target & 1 == 1 if target >= PILES else not (strict and fits != 0):
                return True, plan
            if target < PILES:
                places |= fits
    return False, start


@njit
def _place(desk: Desk, tables: np.ndarray, start: np.ndarray, rank: int, strict: bool) -> int:
    """Returns how many plans it tried."""
    due = _due_moves(start)
    tries = 0
    for target in range(STOCK - 1, -1, -1):
        possible, before = _make_way(start, due, rank, target, strict)
        for slot in range(SLOTS if possible else 0):
            if SLOT_RANKS[slot] != rank or before[slot]:
                continue
            plan = before.copy()
            if target < PILES:
                plan[TOPS + target] += 1
                plan[slot] = plan[TOPS + target]
            else:
                rung = plan[NEXT - PILES + target]
                if rung != slot and not plan[rung]:
                    continue
                plan[slot] = plan[rung]
                plan[rung] = UP
                plan[NEXT - PILES + target] += 1
            _offer(desk, tables, plan)
            tries += 1
    return tries


@njit
def _improve(desk: Desk, tables: np.ndarray, rank: int) -> None:
    plan = desk.plans[0].copy()
    pair = tries = 0
    while SLOT_RANKS[_PAIRS[pair, 0]] != rank:
        pair += 1
    for _ in range(2 * len(_PAIRS)):
        one, other = _PAIRS[pair, 0], _PAIRS[pair, 1]
        pair = (pair + 1) % len(_PAIRS)
        if tries < _SWAPS and UP != plan[one] != plan[other] != UP:
            tries += 1
            best = desk.scores[0]
            plan[one], plan[other] = plan[other], plan[one]
            if _offer(desk, tables, plan) <= best:
                plan[one], plan[other] = plan[other], plan[one]


@njit
def play(desk: Desk, stages: np.ndarray, ranks: np.ndarray, strict: bool, path: np.ndarray) -> int:
    """Plays the stock's ranks on from the plan `path[0]`, and adds the plan after each to `path`.

    Returns how many cards found a place. The game is won if all did.
    """
    carried = path[:1].copy()
    for turned in range(DECISIONS):
        tables = stages[turned * STAGES // DECISIONS]
        desk.scores.fill(DEAD)
        tries = 0
        for row in range(len(carried)):
            alike = True
            for index in range(NEXT, PLAN_SIZE):
                alike = alike and carried[row, index] == carried[0, index]
            if alike and (tries < _PLACINGS or desk.scores[0] == DEAD):
                tries += _place(desk, tables, carried[row], ranks[turned], strict)
        if desk.scores[0] == DEAD:
            return turned
        _improve(desk, tables, ranks[turned])
        kept = 1
        while kept < _KEPT and desk.scores[kept] != DEAD:
            kept += 1
        carried = desk.plans[:kept].copy()
        for index in range(PLAN_SIZE):
            path[turned + 1, index] = carried[0, index]
    return DECISIONS
