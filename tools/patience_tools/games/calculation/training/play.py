"""Self-play for training Calculation: a smaller form of the coach's search, compiled."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numba.extending import register_jitable

from patience.games.calculation.coach import plan as plans
from patience.games.calculation.coach.plan import NEXT, OPEN, SLOT_RANKS, SLOTS, UP
from patience.games.calculation.coach.score import DEAD, STAGES, STOCK_CARDS
from patience.games.calculation.coach.search import SWAPS
from patience.games.calculation.rules import STOCK
from patience_tools.games.calculation.training.scoring import Scorer, score_plan, scorer_for

_KEPT = 6
# Plans tried for each card: about a quarter of what the board tries.
_PLACINGS = 16
_SWAPS_TRIED = 28

for _function in (plans.due_moves, plans.after_moves, plans.make_way, plans.put_turned):
    register_jitable(_function)


class _Option(NamedTuple):
    score: int
    plan: bytearray


@njit
def _offer(best: list[_Option], scorer: Scorer, plan: bytearray) -> int:
    """`best` is in order, and ends with a dead option."""
    score = score_plan(scorer, plan)
    place = 0
    while best[place].score > score:
        place += 1
    if place < _KEPT and best[place].score != score:
        best.insert(place, _Option(score, bytearray(plan)))
    return score


@njit
def _placings(plan: bytearray, rank: int, strict: bool) -> list[bytearray]:
    due = plans.due_moves(plan)
    found = []
    for target in range(STOCK - 1, -1, -1):
        way = plans.make_way(plan, due, rank, target, strict)
        if way is not None:
            before = plans.after_moves(plan, way)
            for slot in range(SLOTS):
                if SLOT_RANKS[slot] == rank and before[slot] == OPEN:
                    after = bytearray(before)
                    if plans.put_turned(after, target, slot):
                        found.append(after)
    return found


@njit
def _improve(best: list[_Option], scorer: Scorer, rank: int) -> None:
    plan = bytearray(best[0].plan)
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
            if _offer(best, scorer, plan) <= score:
                plan[one], plan[other] = plan[other], plan[one]


@njit
def play(stages: np.ndarray, ranks: np.ndarray, strict: bool, path: np.ndarray) -> int:
    """Plays the stock's ranks on from the plan `path[0]`, and adds the plan after each to `path`.

    Returns how many cards found a place. The game is won if all did.
    """
    carried = [path[0]]
    for turned, rank in enumerate(ranks):
        scorer = scorer_for(ranks[turned + 1 :], stages[turned * STAGES // STOCK_CARDS])
        best = [_Option(DEAD, path[0])]
        tries = 0
        for plan in carried:
            same_table = np.array_equal(plan[NEXT:], carried[0][NEXT:])
            if same_table and (tries < _PLACINGS or best[0].score == DEAD):
                for placed in _placings(plan, rank, strict):
                    _offer(best, scorer, placed)
                    tries += 1
        if best[0].score == DEAD:
            return turned
        _improve(best, scorer, rank)
        carried = [option.plan for option in best[:_KEPT] if option.score != DEAD]
        path[turned + 1] = carried[0]
    return STOCK_CARDS
