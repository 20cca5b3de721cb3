"""Decides whether Calculation's waste piles could still be cleared, given the kindest stock."""

from __future__ import annotations

from array import array

from patience.games.calculation.coach.plan import (
    NEXT,
    PILE_SHIFT,
    SLOT_RANKS,
    SLOTS,
    TOPS,
    blank_plan,
)
from patience.games.calculation.coach.steps import (
    FIELD,
    FIRST_RUNG,
    LADDER_PAIRS,
    PAIR,
    PAIRS,
    PILE_PAIRS,
    RUNG,
    add_steps,
)
from patience.games.calculation.rules import PILES
from patience.rules.cards import KING, RANK
from patience.rules.piles import height, top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

# Dead ends are remembered in small pieces, which fit a broken-up heap. Forgetting one only costs
# time. Both numbers are prime, so that a key's two remainders are independent.
_PIECES = 7
_PIECE = 73
_STEPS_PER_YIELD = 8


class Prover:
    """Searches that share a budget of steps. Once `steps` is 0, failure proves nothing."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def find_plan(
        self, position: bytearray, salt: int = 0, ranks: bytes = SLOT_RANKS
    ) -> Generator[None, None, bytearray | None]:
        """Any plan that works if every card of the stock can be had whenever it is wanted.

        A real win, strict or free, is such a plan, so without one the game is hopeless.
        Each `salt` from 1 to 256 shuffles the search a little, and so tends to find another plan.
        `ranks` has the rank of each slot.
        """
        plan = blank_plan(position)
        supply = bytearray(KING + 1)
        for slot in range(SLOTS):
            supply[ranks[slot]] += not plan[slot]
        for index in range(position[0], position[PILES]):
            supply[position[index] & RANK] -= 1
        nexts = plan[NEXT:TOPS]
        heights = [height(position, pile) for pile in range(PILES)]
        tops = [top(position, pile) & RANK for pile in range(PILES)]
        # A state's key, below 13 ** 8, has a digit for each pile and then for each ladder.
        weights = [1]
        for most in heights + [KING - 1] * PILES:
            weights.append(weights[-1] * (most + 1))
        key = 0
        pieces = _PIECES if self.steps > _PIECES * _PIECE else 1
        dead_ends = [array("i", range(-_PIECE, 0)) for _ in range(pieces)]
        # Steps to take, and as their complements those to take back.
        pending = array("i")
        barred = 0
        while any(heights):
            if dead_ends[key % pieces][key % _PIECE] != key:
                if not self.steps:
                    return None
                self.steps -= 1
                if not self.steps % _STEPS_PER_YIELD:
                    yield None
                salt = salt * 75 % 257  # runs through 1 to 256, or stays 0
                add_steps(pending, ranks, nexts, heights, tops, supply, barred, salt)
            sign = -1
            while sign < 0:
                if not pending:
                    return None
                step = pending[-1]
                if step < 0:
                    pending[-1:] = pending[:0]
                    step = ~step
                    dead_ends[key % pieces][key % _PIECE] = key
                else:
                    pending[-1] = ~step
                    sign = 1
                pile = (step >> PAIR & FIELD) // PILES
                ladder = (step >> PAIR) % PILES
                start = ladder * KING + (step >> FIRST_RUNG & FIELD)
                slot = ladder * KING + (step >> RUNG)
                for used in range(start, slot):
                    supply[ranks[used]] -= sign
                key += sign * (weights[pile] + (slot + 1 - start) * weights[PILES + ladder])
                plan[slot] = pile << PILE_SHIFT | heights[pile] if sign > 0 else 0
                nexts[ladder] = slot + 1 if sign > 0 else start
                left = heights[pile] = heights[pile] - sign
                tops[pile] = left and position[position[pile] + left - 1] & RANK
            barred = step & PAIRS & ~(PILE_PAIRS << pile * PILES | LADDER_PAIRS << ladder)
        return plan
