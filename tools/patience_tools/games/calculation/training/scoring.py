"""The Calculation coach's own scorer, compiled for training, and the look-ups that it reads."""

from collections.abc import Callable
from itertools import combinations_with_replacement
from typing import NamedTuple, cast

import numpy as np
from numba import float64, njit
from numba.experimental import jitclass
from numba.extending import overload, register_jitable

from patience.games.calculation.coach import score
from patience.games.calculation.coach.score import COLUMNS, DAMAGES, OPEN_WEIGHTS, rows_for
from patience.games.calculation.rules import PILES
from patience.rules.cards import KING

LOOP = DAMAGES - 1  # the damage at a pile that cannot take the card at all
SHAPE_DAMAGES = np.array(list(combinations_with_replacement(range(DAMAGES), PILES)))
_CODES = np.array([1, 5, 21, score.LAST_CODE, 0])  # of each damage
# Where each damage and each band starts, after the first.
_DAMAGE_STARTS = (1, 3, 6)
_BAND_STARTS = (1, 2, 3, 5, 8, 12, 18)

_CARDS = np.arange(score.STOCK_CARDS + 1)
LOOKUPS = np.zeros(score.LOOKUPS_SIZE, np.int8)
LOOKUPS[score.CODE_OF + _CARDS] = _CODES[np.digitize(_CARDS, _DAMAGE_STARTS)]
LOOKUPS[score.BAND_OF + _CARDS] = np.digitize(_CARDS, _BAND_STARTS)
LOOKUPS[score.SHAPE_OF + _CODES[SHAPE_DAMAGES].sum(axis=1)] = np.arange(score.SHAPES)
LOOKUPS[score.LEAST_DAMAGE_OF :] = SHAPE_DAMAGES[:, 0]

register_jitable(rows_for)
score_plan = cast("Callable[[Scorer, bytearray], int]", njit(score.Scorer.score))


@overload(bytearray, strict=False)
def _bytearray(source: object) -> Callable[[np.ndarray], np.ndarray]:
    """In compiled code a plan is a numpy array, which `bytearray(plan)` copies."""
    return lambda source: source.copy()


class Scorer(NamedTuple):
    """The fields of the coach's Scorer, which `score_plan` takes in its place."""

    lookups: np.ndarray
    weights: "np.ndarray | _Blamed"
    open_weights: "np.ndarray | list[_Blamed]"
    rows: np.ndarray
    to_come: np.ndarray
    keys: np.ndarray
    waits: np.ndarray


@njit
def scorer_for(stock: np.ndarray, weights: np.ndarray) -> Scorer:
    """For plans that have these ranks still to come."""
    to_come = np.bincount(stock, minlength=KING + 1)
    rows = np.array(rows_for(to_come))
    open_weights = weights[OPEN_WEIGHTS:].reshape(-1, COLUMNS)
    keys = np.zeros(len(rows), np.int64)
    return Scorer(LOOKUPS, weights, open_weights, rows, to_come, keys, keys.copy())


@jitclass([("_errors", float64[:]), ("_error", float64)])
class _Blamed:
    """Stands in for weights, and adds an error to each one that is read."""

    def __init__(self, errors: np.ndarray, error: float) -> None:
        self._errors = errors
        self._error = error

    def __getitem__(self, index: int) -> int:
        self._errors[index] += self._error
        return 0


@njit
def blame(plan: bytearray, stock: np.ndarray, errors: np.ndarray, error: float) -> None:
    """Add to the error of each weight in the plan's score."""
    real = scorer_for(stock, errors)
    weights = _Blamed(errors, error)
    open_weights = [_Blamed(row, error) for row in errors[OPEN_WEIGHTS:].reshape(-1, COLUMNS)]
    blamed = Scorer(LOOKUPS, weights, open_weights, real.rows, real.to_come, real.keys, real.waits)
    score_plan(blamed, plan)
