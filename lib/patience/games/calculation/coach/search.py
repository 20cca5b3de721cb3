"""Looks for the best place for Calculation's turned card, and the best plan to go with it."""

from __future__ import annotations

from patience.games.calculation.coach.plan import (
    DEPTH,
    OPEN,
    SLOT_RANKS,
    SLOTS,
    TOPS,
    UP,
    after_moves,
    due_moves,
    make_way,
    put_turned,
)
from patience.games.calculation.coach.score import DEAD, Scorer
from patience.games.calculation.rules import PILES, STOCK
from patience.rules import PLACES
from patience.rules.cards import KING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# A unit of work is about 10,000 instructions of the small VM.
_SCORE_WORK = 52
_DEAD_WORK = 18  # a dead plan is found out early
_PASS_WORK = 24  # going through the places, for each due move, or through the swaps


def _swaps() -> Iterator[int]:
    for rank in range(1, KING + 1):
        slots = [slot for slot in range(SLOTS) if SLOT_RANKS[slot] == rank]
        for index, one in enumerate(slots):
            for other in slots[:index]:
                yield from (one, other)


SWAPS = bytes(_swaps())  # every two slots of one rank, in order of rank


class Option:
    def __init__(self, score: int, plan: bytearray, moves: bytes) -> None:
        self.score = score
        self.plan = plan
        self.moves = moves  # those that lead to the plan's position


class Search:
    """Keeps the `kept` best options that it has met, best first, and counts its `work`."""

    def __init__(self, scorer: Scorer, kept: int) -> None:
        self.scorer = scorer
        self.prepared = False  # clear this when another search has used the scorer meanwhile
        self.work = 0
        self.best: list[Option] = []
        self._kept = kept
        self._tried: list[int] = []  # the scores of the plans that `improve` has been through

    def offer(self, plan: bytearray, moves: bytes) -> int:
        """Returns the score. All plans of one search must have the same ranks to come."""
        if not self.prepared:
            self.scorer.prepare(plan)
            self.prepared = True
        score = self.scorer.recall(plan)
        if score == DEAD:
            self.work += _DEAD_WORK
            return DEAD
        self.work += _SCORE_WORK
        best = self.best
        index = len(best)
        while index and best[index - 1].score < score:
            index -= 1
        # An equal score nearly always means the same plan, or its mirror image.
        if index < self._kept and not (index and best[index - 1].score == score):
            best.insert(index, Option(score, bytearray(plan), moves))
            del best[self._kept :]
        return score

    def place(self, plan: bytearray, rank: int, strict: bool) -> Iterator[None]:
        """Try the turned card in every legal place, for each open slot of its rank."""
        due = due_moves(plan)
        self.work += _PASS_WORK * (1 + len(due))
        slots = [slot for slot in range(SLOTS) if SLOT_RANKS[slot] == rank and plan[slot] == OPEN]
        empty_tried = False
        for target in range(STOCK):
            yield None
            way = make_way(plan, due, rank, target, strict)
            if way is None:
                continue
            before = after_moves(plan, way)
            if target < PILES and not before[TOPS + target] & DEPTH:
                if empty_tried:
                    continue
                empty_tried = True
            moves = bytes(way + [STOCK * PLACES + target])
            for slot in slots:
                after = bytearray(before)
                if put_turned(after, target, slot):
                    yield None
                    self.offer(after, moves)

    def improve(self, rank: int, work: int) -> Iterator[None]:
        """Swap the cards of two slots, from `rank` on, and keep each swap that gains.

        When no swap helps a plan any more, go on with the best one that is not yet tried.
        """
        swap = index = 0
        while SLOT_RANKS[SWAPS[swap]] != rank:
            swap += 2
        limit = self.work + work
        end = len(SWAPS)  # a board is slow to find `len`
        while index < len(self.best):
            option = self.best[index]
            index += 1
            if option.score in self._tried:
                continue
            score, plan = option.score, bytearray(option.plan)
            self._tried.append(score)
            index = idle = 0
            self.work += _PASS_WORK
            while idle < end:
                one, other = SWAPS[swap], SWAPS[swap + 1]
                swap = (swap + 2) % end
                idle += 2
                if UP != plan[one] != plan[other] != UP:
                    if self.work >= limit:
                        return
                    yield None
                    plan[one], plan[other] = plan[other], plan[one]
                    swapped = self.offer(plan, option.moves)
                    if swapped > score:
                        score = swapped
                        idle = 0
                    else:
                        plan[one], plan[other] = plan[other], plan[one]
            self._tried.append(score)
