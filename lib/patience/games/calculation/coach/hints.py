"""The Calculation coach: carries a few good plans from card to card, or else finds new ones.

Each module is imported where it is needed: a board takes 20 ms to load one, and most hints
need only some.
"""

from __future__ import annotations

from patience.games.advice import Advice, in_strides
from patience.games.calculation import rules
from patience.games.calculation.coach.plan import due_moves
from patience.games.calculation.rules import PILES, STOCK, legal_moves
from patience.rules import PLACES
from patience.rules.piles import STRICT, height, top, transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from typing import Any

    from patience.games.calculation.coach.proof import Prover

PROOF_STEPS = 2000
_STRIDE = 5  # of the searches' yields, which come every 2 to 10 ms on a board


class Coach:
    rules = rules

    def __init__(self, memory: Any = None) -> None:
        # The last decision: its position, the moves from there, and the plans for after them.
        self._start = bytearray()
        self._line = b""
        self._plans: list[bytearray] = []
        # After a rescue: the cards seen before it, the rest of its line, and the plan at the end.
        self._known = bytearray()
        self._ahead = b""
        self._goal = bytearray()
        if memory:
            self._start, self._line, plans, known, self._ahead, self._goal = memory
            # Copies, since thought changes these, and may be stopped.
            self._plans += plans
            self._known += known

    @property
    def memory(self) -> object:
        return self._start, self._line, self._plans, self._known, self._ahead, self._goal

    def redo(self, seen: bytearray, undone: Sequence[int]) -> Generator[None, None, None]:
        from patience.games.calculation.coach.rescue import recall

        if (yield from recall(seen, undone, self._known)):
            self._start = bytearray()  # the last decision knew less

    def think(self, seen: bytearray, moves: Sequence[int]) -> Generator[None, None, Advice]:
        line, plan, failed = yield from self.choose(seen, moves)
        yield None
        undo = 0
        if failed:
            from patience.games.calculation.coach.rescue import rescue

            undo = yield from in_strides(rescue(failed, seen, moves, self._known), _STRIDE)
        # Only now, when the search has given up its memory.
        from patience.games.calculation.coach.words import explain

        position = bytearray(seen)
        steps = []
        for done, move in enumerate(line):
            reason, marks = explain(position, line[done:], plan)
            steps.append((move, reason, marks, undo))
            transfer(position, move // PLACES, move % PLACES, 1)
            yield None
        return Advice(steps)

    def choose(
        self, seen: bytearray, moves: Sequence[int]
    ) -> Generator[None, None, tuple[bytes, bytearray | None, Prover | None]]:
        """A line, any plan for after it, and the prover if that found no plan at all."""
        yield None
        done = self._followed(seen)
        if 0 <= done < len(self._line):
            return self._line[done:], self._plans[0], None
        plans = self._plans
        if done < 0:
            self._start, self._ahead = bytearray(), b""
            plans.clear()
        if self._known and (yield from in_strides(self._foresee(seen), _STRIDE)):
            return self._line, self._plans[0], None
        proof_steps = 0
        if done < 0:
            from patience.games.calculation.coach.proof import Prover

            prover = Prover(PROOF_STEPS)
            plan = yield from prover.find_either_way(seen)
            yield None
            if not plan:
                return _without_plan(seen), None, prover
            plans, proof_steps = [plan], PROOF_STEPS - prover.steps
        if height(seen, STOCK):
            from patience.games.calculation.coach.decide import decide

            yield None
            options = yield from in_strides(decide(seen, plans, done >= 0, proof_steps), _STRIDE)
            if not options:  # the turned card has no place until others go up
                return bytes(due_moves(plans[0])[:1]) or _without_plan(seen), None, None
            line, plans = options[0].moves, [option.plan for option in options]
        else:
            line = bytes(due_moves(plans[0]))
        self._start, self._line, self._plans = seen, line, plans
        return line, plans[0], None

    def _foresee(self, seen: bytearray) -> Generator[None, None, bool]:
        """Decide by the cards that were seen before an undo. False if they are no help."""
        card = self._known[height(seen, STOCK)]
        if not card or card != top(seen, STOCK):
            self._ahead = b""
            return False

        from patience.games.calculation.coach.rescue import first_card, foresee

        if not self._ahead:
            option = yield from foresee(seen, self._known)
            if not option:
                return False
            self._ahead, self._goal = option.moves, option.plan
        line, plan = first_card(self._ahead, self._goal)
        self._start, self._line, self._plans = seen, line, [plan]
        self._ahead = self._ahead[len(line) :]
        return True

    def _followed(self, seen: bytearray) -> int:
        """How many moves of the last decision lead to this position, or -1 if none do."""
        position = bytearray(self._start)
        if position and position[STRICT] == seen[STRICT]:
            for done, move in enumerate(self._line):
                if position == seen:
                    return done
                transfer(position, move // PLACES, move % PLACES, 1)
            if position[: position[STOCK]] == seen[: seen[STOCK]]:
                return len(self._line)
        return -1


def _without_plan(position: bytearray) -> bytes:
    """One move: send up whatever fits, or else use the lowest pile."""
    moves = legal_moves(position)
    best = moves[-1]
    if best % PLACES < PILES:
        for move in moves:
            if height(position, move % PLACES) <= height(position, best % PLACES):
                best = move
    return bytes((best,))
