"""The Calculation coach: carries a few good plans from card to card, or else finds new ones."""

from __future__ import annotations

from patience.games.advice import Advice
from patience.games.calculation.coach.decide import PROOF_STEPS, decide
from patience.games.calculation.coach.mess import find_either_way, make_do, moves_to_undo
from patience.games.calculation.coach.plan import due_moves
from patience.games.calculation.coach.proof import Prover
from patience.games.calculation.coach.words import explain
from patience.games.calculation.rules import STOCK
from patience.rules import PLACES
from patience.rules.piles import STRICT, height, transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator


class Coach:
    def __init__(self) -> None:
        # The last decision: its position, the moves from there, and the plans for after them.
        self._start = bytearray()
        self._line = b""
        self._plans: list[bytearray] = []

    def think(self, seen: bytearray, moves: bytes) -> Generator[None, None, Advice]:
        done = self._followed(seen)
        if not 0 <= done < len(self._line):
            prover = Prover(PROOF_STEPS)
            plans = self._plans
            if done < 0:
                self._start = bytearray()
                plans.clear()  # their memory is needed
                plan = yield from find_either_way(prover, seen)
                if not plan:
                    undo = yield from moves_to_undo(prover, seen, moves)
                    line = make_do(seen)
                    return Advice(line[0], explain(seen, line, None), undo)
                plans = [plan]
            line = b""
            if height(seen, STOCK):
                line, plans = yield from decide(prover, seen, plans, done < 0)
            if not line:
                # The last card is down, or else this one has no place until others go up.
                line = bytes(due_moves(plans[0])) or make_do(seen)
                if height(seen, STOCK):
                    return Advice(line[0], explain(seen, line, None))
            self._start, self._line, self._plans = seen, line, plans
            done = 0
        return Advice(self._line[done], explain(seen, self._line[done:], self._plans[0]))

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
