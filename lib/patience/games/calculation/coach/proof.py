"""Decides whether Calculation's waste piles could still be cleared, given the kindest stock.

A *step* runs one ladder up with cards from the stock until it can take a pile's top card, and
takes that. Hundreds of steps may wait their turn, so each is packed into one small int.
"""

from __future__ import annotations

from array import array

from patience.games.calculation.coach.plan import (
    LADDERS,
    NEXT,
    OPEN,
    PILE_SHIFT,
    SLOT_RANKS,
    TOPS,
    blank_plan,
    open_ranks,
    right_way_up,
    upside_down,
)
from patience.games.calculation.rules import PILES
from patience.rules.cards import KING, RANK
from patience.rules.piles import height, top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

# A step's fields, from the lowest bit. The first is its *pair*, `pile * LADDERS + ladder`.
_FIELD = 0xF
_FROM_RUNG = 4  # where the ladder stands
_TO_RUNG = 8  # the rung that the pile's card takes
_BARRED = 12  # the set of pairs that were tried before this one, with a bit for each
_PAIRS_OF_PILE = 0x000F  # those of pile 0
_PAIRS_OF_LADDER = 0x1111  # those of ladder 0

# Dead ends are remembered in small pieces, which fit a broken-up heap. Forgetting one only costs
# time. Both numbers are prime, so that a key's two remainders are independent.
_PIECES = 7
_PIECE = 73
_STEPS_PER_YIELD = 8
_WARNING_STEPS = 2000


class Prover:
    """Searches that share a budget of steps. Once `steps` is 0, failure proves nothing."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def find_plan(
        self, position: bytearray, seed: int = 0, ranks: bytes = SLOT_RANKS
    ) -> Generator[None, None, bytearray | None]:
        """Any plan that works if every card of the stock can be had whenever it is wanted.

        A real win, strict or free, is such a plan, so without one the game is hopeless.
        Each `seed` from 1 to 256 shuffles the search a little, and so tends to find another plan.
        `ranks` has the rank of each slot.
        """
        plan = blank_plan(position)
        stock = open_ranks(plan, ranks)  # how many cards of each rank it holds
        for index in range(position[0], position[PILES]):
            stock[position[index] & RANK] -= 1
        nexts = plan[NEXT:TOPS]
        heights = [height(position, pile) for pile in range(PILES)]
        tops = [top(position, pile) & RANK for pile in range(PILES)]
        # A state's key, below 13 ** 8, has a digit for each pile and then for each ladder.
        strides = [1]
        for most in heights + [KING - 1] * LADDERS:
            strides.append(strides[-1] * (most + 1))
        key = barred = 0
        pieces = _PIECES if self.steps > _PIECES * _PIECE else 1
        dead_ends = [array("i", range(-_PIECE, 0)) for _ in range(pieces)]
        # The board's stack is too small to recurse. A step stays here as `~step` once it is taken.
        pending = array("i")
        while any(heights):
            if dead_ends[key % pieces][key % _PIECE] != key:
                if not self.steps:
                    return None
                self.steps -= 1
                if not self.steps % _STEPS_PER_YIELD:
                    yield None
                seed = seed * 75 % 257  # runs through 1 to 256, or stays 0
                _add_steps(pending, ranks, nexts, heights, tops, stock, barred, seed)
            sign = -1  # take steps back, until there is one to take
            while sign < 0:
                if not pending:
                    return None
                step = pending[-1]
                if step < 0:
                    pending[-1:] = pending[:0]  # the board's arrays have no pop()
                    step = ~step
                    dead_ends[key % pieces][key % _PIECE] = key
                else:
                    pending[-1] = ~step
                    sign = 1
                pile = (step & _FIELD) // LADDERS
                ladder = (step & _FIELD) % LADDERS
                start = ladder * KING + (step >> _FROM_RUNG & _FIELD)
                slot = ladder * KING + (step >> _TO_RUNG & _FIELD)
                for used in range(start, slot):
                    stock[ranks[used]] -= sign
                key += sign * (strides[pile] + (slot + 1 - start) * strides[PILES + ladder])
                plan[slot] = pile << PILE_SHIFT | heights[pile] if sign > 0 else OPEN
                nexts[ladder] = slot + 1 if sign > 0 else start
                left = heights[pile] = heights[pile] - sign
                tops[pile] = left and position[position[pile] + left - 1] & RANK
            # A step that has failed cannot work later either, until its pile or its ladder moves.
            moved = _PAIRS_OF_PILE << pile * LADDERS | _PAIRS_OF_LADDER << ladder
            barred = step >> _BARRED & ~moved
        return plan

    def find_either_way(self, position: bytearray) -> Generator[None, None, bytearray | None]:
        """Like `find_plan`, but if that takes long, it works back from the kings instead.

        A plan read backwards is a plan for the same piles and ladders upside down. A knot near
        the bottom of the piles, which one search meets last, is the first thing for the other.
        """
        spare = self.steps * 2 // 3
        self.steps -= spare
        plan = yield from self.find_plan(position)
        settled = plan or self.steps
        self.steps += spare
        if settled:
            return plan
        flipped, mirror = upside_down(position)
        plan = yield from self.find_plan(flipped, 0, bytes(SLOT_RANKS[n] for n in mirror))
        return plan and right_way_up(plan, mirror)


def is_lost(position: bytearray) -> Generator[None, None, bool]:
    """Whether it is proved that no order of the stock can win."""
    prover = Prover(_WARNING_STEPS)
    return not (yield from prover.find_either_way(position)) and prover.steps > 0


def _add_steps(
    pending: array[int],
    ranks: bytes,
    nexts: bytearray,
    heights: list[int],
    tops: list[int],
    stock: bytearray,
    barred: int,
    seed: int,
) -> None:
    """Append the steps worth trying, with the first at the end.

    A ladder never needs to take a rank from the stock that lies on top of a pile: the two cards
    could swap slots. So a step runs one ladder up to its first such rank.
    """
    steps = []  # with their order, for now, in place of the barred pairs
    tried = barred
    for ladder in range(LADDERS):
        slot = start = nexts[ladder]
        rank = ranks[slot]
        while stock[rank] and rank not in tops:
            slot += 1
            rank = ranks[slot]
        if rank and rank in tops:
            for pile in range(PILES):
                pair = pile * LADDERS + ladder
                if tops[pile] == rank and not barred >> pair & 1:
                    tried |= 1 << pair
                    rung = slot % KING
                    step = rung << _TO_RUNG | start % KING << _FROM_RUNG | pair
                    # Low rungs and tall piles first: the best plans advance evenly.
                    order = 2 * rung - heights[pile] + (seed * (pair + 1) % 257 & 7)
                    steps.append(order << _BARRED | step)
    steps.sort(reverse=True)
    for step in steps:
        tried ^= 1 << (step & _FIELD)
        pending.append(tried << _BARRED | step & (1 << _BARRED) - 1)
