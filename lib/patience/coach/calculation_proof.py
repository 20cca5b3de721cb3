"""Decides whether Calculation's waste piles could still be cleared, given the kindest stock."""

from __future__ import annotations

from array import array

from patience.coach.calculation_plan import DEPTH, NEXT, SLOT_RANKS, SLOTS, TOPS, blank_plan
from patience.rules import PLACES
from patience.rules.calculation import PILES
from patience.rules.cards import KING, RANK
from patience.rules.piles import transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

_DEAD_ENDS = 509  # how many are remembered
_STEPS_PER_YIELD = 64


class Prover:
    """Searches that share a budget of steps. Once `steps` is 0, failure proves nothing."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def find_plan(self, position: bytearray) -> Generator[None, None, bytearray | None]:
        """Any plan that works if every card of the stock can be had whenever it is wanted.

        A real win, strict or free, is such a plan, so without one the game is hopeless.
        A ladder never needs to take a rank from the stock that lies on top of a pile: the two
        cards could swap slots. So each step runs one ladder up to its first such rank.
        """
        plan = blank_plan(position)
        supply = bytearray(KING + 1)
        for slot in range(SLOTS):
            supply[SLOT_RANKS[slot]] += not plan[slot]
        for index in range(position[0], position[PILES]):
            supply[position[index] & RANK] -= 1
        # A state's key, below 13 ** 8, has a digit for each pile and each ladder.
        weights = []
        weight = 1
        for pile in range(PILES):
            weights.append(weight)
            weight *= (plan[TOPS + pile] & DEPTH) + 1
        dead_ends = array("i", range(-_DEAD_ENDS, 0))
        rung_weights = [weight * KING**ladder for ladder in range(PILES)]
        path = bytearray()  # for each step: its choice, and the slot where its ladder stood
        key = choice = 0
        while len(path) < 2 * (position[PILES] - position[0]):
            if not self.steps:
                return None
            self.steps -= 1
            if not self.steps % _STEPS_PER_YIELD:
                yield None
            tops = [
                position[position[n] + (plan[TOPS + n] & DEPTH) - 1] & RANK
                if plan[TOPS + n] & DEPTH
                else 0
                for n in range(PILES)
            ]
            while choice < PILES * PILES:
                ladder = choice // PILES
                slot = start = plan[NEXT + ladder]
                rank = SLOT_RANKS[slot]
                while supply[rank] and rank not in tops:
                    slot += 1
                    rank = SLOT_RANKS[slot]
                pile = choice % PILES
                if rank and rank in tops[pile:]:
                    pile = tops.index(rank, pile)
                    choice = ladder * PILES + pile
                    after = key + weights[pile] + (slot + 1 - start) * rung_weights[ladder]
                    if dead_ends[after % _DEAD_ENDS] != after:
                        break
                    choice += 1
                else:
                    choice += PILES - pile
            if choice < PILES * PILES:
                key = after
                path.extend(bytes((choice, start)))
                for used in range(start, slot):
                    supply[SLOT_RANKS[used]] -= 1
                plan[slot] = plan[TOPS + pile]
                plan[TOPS + pile] -= 1
                plan[NEXT + ladder] = slot + 1
                choice = 0
            elif path:
                dead_ends[key % _DEAD_ENDS] = key
                choice, start = path[-2:]
                path[-2:] = b""
                ladder, pile = divmod(choice, PILES)
                slot = plan[NEXT + ladder] - 1
                key -= weights[pile] + (slot + 1 - start) * rung_weights[ladder]
                for used in range(start, slot):
                    supply[SLOT_RANKS[used]] += 1
                plan[slot] = 0
                plan[TOPS + pile] += 1
                plan[NEXT + ladder] = start
                choice += 1
            else:
                return None
        plan[NEXT:] = blank_plan(position)[NEXT:]
        return plan

    def moves_to_undo(self, position: bytearray, moves: bytes) -> Generator[None, None, int]:
        """How far back from a hopeless position lies the last one not proved hopeless."""
        hopeless = 0
        hopeful = len(moves)
        while hopeful - hopeless > 1:
            # Most warnings come straight after the mistake, so look near the end first.
            count = min(2 * hopeless + 1, (hopeless + hopeful) // 2)
            earlier = bytearray(position)
            for back in range(count):
                move = moves[-1 - back]
                transfer(earlier, move % PLACES, move // PLACES, 1)
            if (yield from self.find_plan(earlier)) or not self.steps:
                hopeful = count
            else:
                hopeless = count
        return hopeful
