"""The Calculation coach without a plan: count the way back, and play on."""

from __future__ import annotations

from patience.rules import PLACES
from patience.rules.calculation import PILES, legal_moves
from patience.rules.piles import height, transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from patience.coach.calculation_proof import Prover

_UNDO_STEPS = 900


def moves_to_undo(prover: Prover, position: bytearray, moves: bytes) -> Generator[None, None, int]:
    """How far back lies the last position with a plan, or 0 if none is proved hopeless.

    The prover has just failed on this position. If it ran out of steps, an earlier and smaller
    position may still yield a proof.
    """
    proved = prover.steps > 0
    prover.steps += _UNDO_STEPS
    hopeless = 0
    hopeful = len(moves)
    count = 1  # most warnings come straight after the mistake
    while hopeful - hopeless > 1:
        earlier = bytearray(position)
        for back in range(count):
            move = moves[-1 - back]
            transfer(earlier, move % PLACES, move // PLACES, 1)
            yield None
        # One hard position must not use up the steps of those after it.
        spare = prover.steps * 2 // 3
        prover.steps -= spare
        if (yield from prover.find_plan(earlier)):
            hopeful = count
        else:
            hopeless = count
            proved = proved or prover.steps > 0
        prover.steps += spare
        count = (hopeless + hopeful) // 2
    return hopeful if proved else 0


def make_do(position: bytearray) -> bytes:
    """One move: send up whatever fits, or else use the lowest pile."""
    moves = legal_moves(position)
    best = moves[-1]
    if best % PLACES < PILES:
        for move in moves:
            if height(position, move % PLACES) <= height(position, best % PLACES):
                best = move
    return bytes((best,))
