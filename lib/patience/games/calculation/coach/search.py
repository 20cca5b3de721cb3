"""Looks for the best place for Calculation's turned card, and the best plan to go with it."""

from __future__ import annotations

from patience.games.calculation.coach.plan import (
    DEPTH,
    NEXT,
    SLOT_RANKS,
    SLOTS,
    TOPS,
    UP,
    due_moves,
    make_way,
)
from patience.games.calculation.coach.score import DEAD, Scorer
from patience.games.calculation.rules import PILES, STOCK
from patience.rules.cards import KING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    # A score, the plan that earns it, and the moves that lead to that plan's position.
    Option = tuple[int, bytearray, bytes]

# A unit of work is about 10,000 instructions of the small VM.
_SCORE_WORK = 52
_DEAD_WORK = 18  # a dead plan is found out early
_PASS_WORK = 24  # going through the places, for each due move, or through the pairs


def _pairs() -> bytes:
    pairs = bytearray()
    for rank in range(1, KING + 1):
        slots = [slot for slot in range(SLOTS) if SLOT_RANKS[slot] == rank]
        for index, one in enumerate(slots):
            for other in slots[:index]:
                pairs.extend(bytes((one, other)))
    return bytes(pairs)


PAIRS = _pairs()  # every two slots of one rank, in order of rank


class Search:
    """Keeps the `kept` best options that it has met, best first, and counts its `work`."""

    def __init__(self, scorer: Scorer, kept: int) -> None:
        self._kept = kept
        self._scorer = scorer
        self._counted = False
        self._tried: list[int] = []  # the scores of the plans that `improve` has been through
        self.work = 0
        self.best: list[Option] = []

    def resume(self) -> None:
        """Call this when another search has used the scorer meanwhile."""
        self._counted = False

    def offer(self, plan: bytearray, moves: bytes) -> int:
        """Returns the score. All plans of one search must have the same ranks to come."""
        if not self._counted:
            self._scorer.count(plan)
            self._counted = True
        score = self._scorer.score(plan)
        if score == DEAD:
            self.work += _DEAD_WORK
            return DEAD
        self.work += _SCORE_WORK
        best = self.best
        index = len(best)
        while index and best[index - 1][0] < score:
            index -= 1
        # An equal score nearly always means the same plan, or its mirror image.
        if index < self._kept and not (index and best[index - 1][0] == score):
            best.insert(index, (score, bytearray(plan), moves))
            del best[self._kept :]
        return score

    def place(self, plan: bytearray, rank: int, strict: bool) -> Iterator[None]:
        """Try the turned card in every legal place, for each open slot of its rank."""
        due = due_moves(plan)
        self.work += _PASS_WORK * (1 + len(due))
        slots = [slot for slot in range(SLOTS) if SLOT_RANKS[slot] == rank and not plan[slot]]
        empty_tried = False
        for target in range(STOCK):
            yield None
            way = make_way(plan, due, rank, target, strict)
            if not way:
                continue
            before, moves = way
            if target < PILES and not before[TOPS + target] & DEPTH:
                if empty_tried:
                    continue
                empty_tried = True
            for slot in slots:
                after = bytearray(before)
                if target < PILES:
                    after[TOPS + target] += 1
                    after[slot] = after[TOPS + target]
                else:
                    # If a buried card was meant for this rung, it gets the open slot instead.
                    rung = after[NEXT - PILES + target]
                    if rung != slot and not after[rung]:
                        continue
                    after[slot] = after[rung]
                    after[rung] = UP
                    after[NEXT - PILES + target] += 1
                yield None
                self.offer(after, moves)

    def improve(self, rank: int, work: int) -> Iterator[None]:
        """Swap the cards of two slots, from `rank` on, and keep each swap that gains.

        When no swap helps a plan any more, go on with the best one that is not yet tried.
        """
        pair = index = 0
        while SLOT_RANKS[PAIRS[pair]] != rank:
            pair += 2
        limit = self.work + work
        tried = self._tried
        while index < len(self.best):
            score, plan, moves = self.best[index]
            index += 1
            if score in tried:
                continue
            tried.append(score)
            plan = bytearray(plan)
            index = idle = 0
            self.work += _PASS_WORK
            while idle < len(PAIRS):
                one = PAIRS[pair]
                other = PAIRS[pair + 1]
                pair = (pair + 2) % len(PAIRS)
                idle += 2
                if UP != plan[one] != plan[other] != UP:
                    if self.work >= limit:
                        return
                    yield None
                    plan[one], plan[other] = plan[other], plan[one]
                    swapped = self.offer(plan, moves)
                    if swapped > score:
                        score = swapped
                        idle = 0
                    else:
                        plan[one], plan[other] = plan[other], plan[one]
            tried.append(score)
