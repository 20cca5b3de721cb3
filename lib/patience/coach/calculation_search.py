"""Looks for the best place for Calculation's turned card, and the best plan to go with it."""

from __future__ import annotations

from patience.coach.calculation_plan import NEXT, SLOT_RANKS, SLOTS, TOPS, UP, due_moves, make_way
from patience.coach.calculation_score import DEAD, Scorer
from patience.rules.calculation import PILES, STOCK
from patience.rules.cards import KING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    # A score, the plan that earns it, and the moves that lead to that plan's position.
    Option = tuple[int, bytearray, bytes]

KEPT = 12
# Work is counted in quarters of a scored plan, since a dead one is found out early.
SCORE_WORK = 4
DEAD_WORK = 1

RANK_SLOTS = bytes(
    slot for rank in range(1, KING + 1) for slot in range(SLOTS) if SLOT_RANKS[slot] == rank
)


class Search:
    """Keeps the best few options that it has met, best first, and counts down its `work`."""

    def __init__(self, scorer: Scorer, work: int) -> None:
        self._scorer = scorer
        self.work = work
        self.best: list[Option] = []

    def offer(self, plan: bytearray, moves: bytes) -> None:
        best = self.best
        if not best:
            self._scorer.count(plan)
        score = self._scorer.score(plan)
        if score == DEAD:
            self.work -= DEAD_WORK
            return
        self.work -= SCORE_WORK
        index = len(best)
        while index and best[index - 1][0] < score:
            index -= 1
        # An equal score nearly always means the same plan, or its mirror image.
        if index < KEPT and not (index and best[index - 1][0] == score):
            best.insert(index, (score, bytearray(plan), moves))
            del best[KEPT:]

    def place(self, plan: bytearray, rank: int, strict: bool) -> Iterator[None]:
        """Try the turned card in every legal place, for each open slot of its rank."""
        due = due_moves(plan)
        for target in range(STOCK - 1, -1, -1):
            way = make_way(plan, due, rank, target, strict)
            if not way:
                continue
            before, moves = way
            for index in range(48):
                slot = RANK_SLOTS[index]
                if before[slot] or SLOT_RANKS[slot] != rank:
                    continue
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
                self.offer(after, moves)
            yield None

    def improve(self) -> Iterator[None]:
        """Swap the cards of two slots, best plan first, until the work or the plans run out."""
        tried = []
        index = 0
        while index < len(self.best):
            score, plan, moves = self.best[index]
            index += 1
            if score in tried:
                continue
            tried.append(score)
            index = 0
            plan = bytearray(plan)
            for first in range(48):
                if self.work <= 0:
                    return
                one = RANK_SLOTS[first]
                second = first - 1
                while second >= 0 and SLOT_RANKS[RANK_SLOTS[second]] == SLOT_RANKS[one]:
                    other = RANK_SLOTS[second]
                    second -= 1
                    if UP != plan[one] != plan[other] != UP:
                        plan[one], plan[other] = plan[other], plan[one]
                        self.offer(plan, moves)
                        plan[one], plan[other] = plan[other], plan[one]
                        yield None
