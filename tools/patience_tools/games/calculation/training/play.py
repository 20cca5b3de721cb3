"""Self-play for training Calculation: a smaller form of the coach's search, compiled."""

from collections.abc import Callable

import numpy as np
from numba import njit
from numba.extending import overload, register_jitable

from patience.games.calculation.coach import plan as plans
from patience.games.calculation.coach.plan import NEXT, OPEN, PLAN_SIZE, SLOT_RANKS, SLOTS, UP
from patience.games.calculation.coach.score import DEAD, STAGES, STOCK_CARDS
from patience.games.calculation.coach.search import SWAPS
from patience.games.calculation.rules import STOCK
from patience_tools.games.calculation.training.terms import add_up, list_terms

_KEPT = 6
# Plans tried for each card: about a quarter of what the board tries.
_PLACINGS = 16
_SWAPS_TRIED = 28
_OPTION = np.dtype([("score", np.int64), ("plan", np.uint8, PLAN_SIZE)], align=True)

# The coach's own functions, compiled for plans that are numpy arrays.
_due_moves = register_jitable(plans.due_moves)
_after_moves = register_jitable(plans.after_moves)
_make_way = register_jitable(plans.make_way)
_put_turned = register_jitable(plans.put_turned)


@overload(bytearray, strict=False)
def _copy_of(plan: object) -> Callable[[np.ndarray], np.ndarray]:
    return lambda plan: plan.copy()


@njit
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    for index in range(PLAN_SIZE):  # far quicker to compile than a slice
        target[index] = source[index]


@njit
def _offer(best: np.ndarray, weights: np.ndarray, notes: np.ndarray, plan: np.ndarray) -> int:
    score = add_up(weights, list_terms(plan, notes))
    place = 0
    while place < _KEPT and best[place].score > score:
        place += 1
    if place < _KEPT and best[place].score != score:
        for row in range(_KEPT - 1, place, -1):
            best[row] = best[row - 1]
        best[place].score = score
        _copy(plan, best[place].plan)
    return score


@njit
def _placings(plan: np.ndarray, rank: int, strict: bool) -> list[np.ndarray]:
    due = _due_moves(plan)
    found = []
    for target in range(STOCK - 1, -1, -1):
        way = _make_way(plan, due, rank, target, strict)
        if way is not None:
            before = _after_moves(plan, way)
            for slot in range(SLOTS):
                if SLOT_RANKS[slot] == rank and before[slot] == OPEN:
                    after = before.copy()
                    if _put_turned(after, target, slot):
                        found.append(after)
    return found


@njit
def _improve(best: np.ndarray, weights: np.ndarray, notes: np.ndarray, rank: int) -> None:
    plan = best[0].plan.copy()
    swap = tries = 0
    while SLOT_RANKS[SWAPS[swap]] != rank:
        swap += 2
    for _ in range(len(SWAPS)):  # twice round
        one, other = SWAPS[swap], SWAPS[swap + 1]
        swap = (swap + 2) % len(SWAPS)
        if tries < _SWAPS_TRIED and UP != plan[one] != plan[other] != UP:
            tries += 1
            score = best[0].score
            plan[one], plan[other] = plan[other], plan[one]
            if _offer(best, weights, notes, plan) <= score:
                plan[one], plan[other] = plan[other], plan[one]


@njit
def play(
    stages: np.ndarray, notes: np.ndarray, ranks: np.ndarray, strict: bool, path: np.ndarray
) -> int:
    """Plays the stock's ranks on from the plan `path[0]`, and adds the plan after each to `path`.

    Returns how many cards found a place. The game is won if all did.
    """
    best = np.zeros(_KEPT, _OPTION)
    carried = [path[0]]
    for turned, rank in enumerate(ranks):
        weights = stages[turned * STAGES // STOCK_CARDS]
        for option in best:
            option.score = DEAD
        tries = 0
        for plan in carried:
            same_table = np.array_equal(plan[NEXT:], carried[0][NEXT:])
            if same_table and (tries < _PLACINGS or best[0].score == DEAD):
                for placed in _placings(plan, rank, strict):
                    _offer(best, weights, notes, placed)
                    tries += 1
        if best[0].score == DEAD:
            return turned
        _improve(best, weights, notes, rank)
        carried = [option.plan.copy() for option in best if option.score != DEAD]
        _copy(carried[0], path[turned + 1])
    return STOCK_CARDS
