"""The Calculation coach: carries a few good plans from card to card, or else finds new ones."""

from __future__ import annotations

from patience.games.advice import Advice
from patience.games.calculation import rules
from patience.games.calculation.coach.decide import PROOF_STEPS, decide
from patience.games.calculation.coach.plan import due_moves
from patience.games.calculation.coach.proof import Prover
from patience.games.calculation.coach.words import explain
from patience.games.calculation.rules import PILES, STOCK, legal_moves
from patience.rules import PLACES
from patience.rules.piles import STRICT, height, top, transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any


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
            self._start, self._line, plans, self._known, self._ahead, self._goal = memory
            self._plans += plans

    @property
    def memory(self) -> object:
        return self._start, self._line, self._plans, self._known, self._ahead, self._goal

    def redo(self, seen: bytearray, undone: bytes) -> Generator[None, None, None]:
        from patience.games.calculation.coach.rescue import recall

        if (yield from recall(seen, undone, self._known)):
            self._start = bytearray()  # the last decision knew less

    def think(self, seen: bytearray, moves: bytes) -> Generator[None, None, Advice]:
        done = self._followed(seen)
        if 0 <= done < len(self._line):
            return _advice(seen, self._line[done:], self._plans[0])
        plans = self._plans
        if done < 0:
            self._start, self._ahead = bytearray(), b""
            plans.clear()  # their memory is needed
        if self._known and (yield from self._foresee(seen)):
            return _advice(seen, self._line, self._plans[0])
        prover = Prover(PROOF_STEPS)
        if done < 0:
            plan = yield from prover.find_either_way(seen)
            if not plan:
                from patience.games.calculation.coach.rescue import rescue

                undo = yield from rescue(prover, seen, moves, self._known)
                return _advice(seen, _without_plan(seen), None, undo)
            plans = [plan]
        if height(seen, STOCK):
            options = yield from decide(prover, seen, plans, done >= 0)
            if not options:  # the turned card has no place until others go up
                return _advice(seen, bytes(due_moves(plans[0])) or _without_plan(seen), None)
            line, plans = options[0].moves, [option.plan for option in options]
        else:
            line = bytes(due_moves(plans[0]))
        self._start, self._line, self._plans = seen, line, plans
        return _advice(seen, line, plans[0])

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


def _advice(position: bytearray, line: bytes, plan: bytearray | None, undo: int = 0) -> Advice:
    reason, marks = explain(position, line, plan)
    return Advice(line[0], reason, undo, marks)


def _without_plan(position: bytearray) -> bytes:
    """One move: send up whatever fits, or else use the lowest pile."""
    moves = legal_moves(position)
    best = moves[-1]
    if best % PLACES < PILES:
        for move in moves:
            if height(position, move % PLACES) <= height(position, best % PLACES):
                best = move
    return bytes((best,))
