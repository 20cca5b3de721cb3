"""Looks back through a game of Calculation for the point where its last plan went."""

from __future__ import annotations

from patience.rules import PLACES
from patience.rules.piles import transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from patience.games.calculation.coach.proof import Prover

_UNDO_STEPS = 600


def rewind(
    position: bytearray, moves: Sequence[int], count: int
) -> Generator[None, None, bytearray]:
    """The position `count` moves ago. Cards that go back to the stock stay face up."""
    earlier = bytearray(position)
    for back in range(count):
        move = moves[-1 - back]
        transfer(earlier, move % PLACES, move // PLACES, 1)
        yield None
    return earlier


def moves_to_undo(
    prover: Prover, position: bytearray, moves: Sequence[int]
) -> Generator[None, None, tuple[int, int]]:
    """How many moves ago a plan was last found, and how many positions are proved hopeless.

    Call it when `prover` has just failed on this position. If that ran out of steps, an earlier
    and smaller position may still yield a proof.
    """
    proved = int(prover.steps > 0)
    prover.steps += _UNDO_STEPS
    hopeless = 0
    hopeful = len(moves)
    count = 1  # most warnings come straight after the mistake
    while hopeful - hopeless > 1:
        earlier = yield from rewind(position, moves, count)
        # One hard position must not use up the steps of those after it.
        spare = prover.steps // 2
        prover.steps -= spare
        if (yield from prover.find_either_way(earlier)):
            hopeful = count
        else:
            hopeless = count
            if prover.steps:
                proved = count + 1
        prover.steps += spare
        count = (hopeless + hopeful) // 2
    return hopeful, proved
