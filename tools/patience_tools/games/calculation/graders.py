"""The players that grade Calculation's deals: rules of thumb, each with leanings of its own.

None sees a face-down card. They are compiled, since few deals in a thousand are easy.
"""

from functools import partial

import numpy as np
from numba import njit

from patience.games.calculation.rules import CARDS, PILES, deal_cards, ladder_rank
from patience.rules.cards import KING, RANK
from patience_tools.coaching import coach_wins

DEALS = range(1, 1 << 16)
GRADE_SIZE = 300
AIMS = (0, 0.06, 0.6)
WON = CARDS
_PLAYERS = 48
# Each ladder's ranks, and then a 0.
_RANKS = np.array([[ladder_rank(n, rung) for rung in range(KING)] + [0] for n in range(PILES)])
_NEVER = 20

is_fair = partial(coach_wins, "calculation")


@njit
def _wait(heights: np.ndarray, rank: int, ladder: int) -> int:
    for rung in range(heights[ladder], KING):
        if _RANKS[ladder, rung] == rank:
            return int(rung - heights[ladder])
    return _NEVER


@njit
def _home(heights: np.ndarray, rank: int, leaning: float) -> int:
    """Of the ladders that want it, the lowest or by chance another. -1 if there is none."""
    best, least = -1, 99.0
    for ladder in range(PILES):
        if _RANKS[ladder, heights[ladder]] == rank:
            cost = leaning * heights[ladder] + 4 * np.random.random()
            if cost < least:
                best, least = ladder, cost
    return best


@njit
def _cost(heights: np.ndarray, rank: int, under: int, by_ladder: bool) -> float:
    """Of a card on another. It is low if that one is needed soon after it."""
    own = theirs = gap = _NEVER
    for ladder in range(PILES):
        first, second = _wait(heights, rank, ladder), _wait(heights, under, ladder)
        own, theirs = min(own, first), min(theirs, second)
        if first < second < _NEVER:
            gap = min(gap, second - first)
    if by_ladder and gap < _NEVER:
        return gap + (own - theirs) / 2 * (own > theirs)
    return (theirs - own) / 2 + 1 if own <= theirs else 6 + own - theirs


@njit
def _send_up(heights: np.ndarray, piles: np.ndarray, sizes: np.ndarray, leaning: float) -> None:
    pile = 0
    while pile < PILES:
        ladder = _home(heights, piles[pile, sizes[pile] - 1], leaning) if sizes[pile] else -1
        if ladder >= 0:
            heights[ladder] += 1
            sizes[pile] -= 1
        pile = 0 if ladder >= 0 else pile + 1


@njit
def _cards_up(ranks: np.ndarray, by_ladder: bool, seed: int) -> int:
    np.random.seed(seed)
    empty, kings_pile = 2 + 4 * np.random.random(), 2 + 8 * np.random.random()
    leaning, slips = np.random.random(), 0.5 + 2 * np.random.random()
    heights, sizes = np.ones(PILES, np.int64), np.zeros(PILES, np.int64)
    piles = np.zeros((PILES, CARDS), np.int64)
    for rank in ranks:
        ladder = _home(heights, rank, leaning)
        if ladder >= 0:
            heights[ladder] += 1
        else:
            costs = slips * np.random.random(PILES)
            for pile in range(PILES):
                under = piles[pile, sizes[pile] - 1]
                cost = _cost(heights, rank, under, by_ladder) if sizes[pile] else empty
                costs[pile] += cost
            last = -_NEVER if rank == KING else kings_pile
            costs[-1] += last
            best = costs.argmin()
            piles[best, sizes[best]] = rank
            sizes[best] += 1
        _send_up(heights, piles, sizes, leaning)
    return int(heights.sum())


def results(deal: int, variant: str) -> list[int]:
    """For each player, how many cards it sent up."""
    ranks = np.frombuffer(deal_cards(deal), np.uint8)[PILES:].astype(np.int64) & RANK
    return [_cards_up(ranks, n % 2 > 0, deal * _PLAYERS + n) for n in range(_PLAYERS)]
