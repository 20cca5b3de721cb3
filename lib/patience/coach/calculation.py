"""The Calculation coach: keeps a few good plans from card to card, and finds new ones if need be."""

from __future__ import annotations

from patience.coach.calculation_plan import due_moves
from patience.coach.calculation_proof import Prover
from patience.coach.calculation_score import Scorer
from patience.coach.calculation_search import Search
from patience.coach.calculation_words import explain
from patience.rules import PLACES
from patience.rules.calculation import PILES, STOCK, legal_moves
from patience.rules.cards import RANK
from patience.rules.piles import STRICT, height, top, transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

PROOF_STEPS = 4000
PLACING_WORK = 400
IMPROVING_WORK = 600
FRESH_WORK = 1200


class Coach:
    def __init__(self) -> None:
        self._scorer = Scorer()
        # The last decision: its position, the moves from there, and the plans for after them.
        self._start = bytearray()
        self._moves = b""
        self._plans: list[bytearray] = []

    def think(self, seen: bytearray, moves: bytes) -> Iterator[tuple[int, str, int] | None]:
        undo = 0
        done = self._followed(seen)
        if not 0 <= done < len(self._moves):
            plans = self._plans if done >= 0 else []
            prover = Prover(PROOF_STEPS)
            fresh = not plans
            if fresh:
                plan = yield from prover.find_plan(seen)
                if plan:
                    plans = [plan]
                elif prover.steps:
                    undo = yield from prover.moves_to_undo(seen, moves)
            line = b""
            if plans and height(seen, STOCK):
                line, plans = yield from self._decide(seen, plans, fresh, prover)
            elif plans:
                line = bytes(due_moves(plans[0]))
            if not line:
                move = _make_do(seen)
                yield move, explain(seen, bytes((move,)), None), undo
                return
            self._start, self._moves, self._plans = seen, line, plans
            done = 0
        yield self._moves[done], explain(seen, self._moves[done:], self._plans[0]), 0

    def _followed(self, seen: bytearray) -> int:
        """How many moves of the last decision lead to this position, or -1 if none do."""
        position = bytearray(self._start)
        if position and position[STRICT] == seen[STRICT]:
            for done, move in enumerate(self._moves):
                if position == seen:
                    return done
                transfer(position, move // PLACES, move % PLACES, 1)
            if position[: position[STOCK]] == seen[: seen[STOCK]]:
                return len(self._moves)
        return -1

    def _decide(
        self, seen: bytearray, plans: list[bytearray], fresh: bool, prover: Prover
    ) -> Generator[None, None, tuple[bytes, list[bytearray]]]:
        """The moves up to and with the turned card's, and the plans for after them."""
        scorer = self._scorer
        scorer.load(seen[STRICT], 48 - height(seen, STOCK))
        if fresh:
            search = Search(scorer, FRESH_WORK)
            search.offer(plans[0], b"")
            yield from search.improve()
            plans = [option[1] for option in search.best]
        search = Search(scorer, PLACING_WORK)
        for plan in plans:
            if search.work > 0:
                yield from search.place(plan, top(seen, STOCK) & RANK, bool(seen[STRICT]))
        if not search.best:
            # No plan at hand has room for the card, but quite another one may.
            for move in legal_moves(seen):
                after = bytearray(seen)
                transfer(after, move // PLACES, move % PLACES, 1)
                rescue = move // PLACES == STOCK and (yield from prover.find_plan(after))
                if rescue:
                    search.offer(rescue, bytes((move,)))
        if not search.best:
            return b"", []
        search.work += IMPROVING_WORK
        yield from search.improve()
        line = search.best[0][2]
        return line, [option[1] for option in search.best if option[2] == line]


def _make_do(seen: bytearray) -> int:
    """Without a plan: send up whatever fits, or else use the lowest pile."""
    moves = legal_moves(seen)
    best = moves[-1]
    if best % PLACES < PILES:
        for move in moves:
            if height(seen, move % PLACES) <= height(seen, best % PLACES):
                best = move
    return best
