"""The Calculation coach without a plan: find one, or else count the way back and play on."""

from __future__ import annotations

from patience.games.calculation.coach.plan import DEPTH, PILE_SHIFT, SLOT_RANKS, SLOTS, UP
from patience.games.calculation.rules import PILES, legal_moves
from patience.rules import PLACES
from patience.rules.cards import KING
from patience.rules.piles import height, transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from patience.games.calculation.coach.proof import Prover

_UNDO_STEPS = 600


def find_either_way(prover: Prover, position: bytearray) -> Generator[None, None, bytearray | None]:
    """Like `find_plan`, but if that takes long, it works back from the kings instead.

    A plan read backwards is a plan for the same piles and ladders upside down. A knot near the
    bottom of the piles, which is the last thing that one search meets, is the first for the other.
    """
    spare = prover.steps * 2 // 3
    prover.steps -= spare
    plan = yield from prover.find_plan(position)
    settled = plan or prover.steps
    prover.steps += spare
    if settled:
        return plan
    flipped = bytearray(position)
    mirror = bytearray(range(SLOTS))
    for n in range(PILES):
        for index in range(height(position, n)):
            flipped[position[n] + index] = position[position[n + 1] - 1 - index]
        up = height(position, PILES + n)
        for rung in range(up, KING):
            mirror[n * KING + rung] = n * KING + KING - 1 + up - rung
    backwards = yield from prover.find_plan(flipped, 0, bytes(SLOT_RANKS[n] for n in mirror))
    if backwards:
        plan = bytearray(backwards)
        for slot in range(SLOTS):
            card = plan[slot] = backwards[mirror[slot]]
            if card and card != UP:
                plan[slot] += height(position, card >> PILE_SHIFT) + 1 - 2 * (card & DEPTH)
    return plan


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
        spare = prover.steps // 2
        prover.steps -= spare
        if (yield from find_either_way(prover, earlier)):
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
