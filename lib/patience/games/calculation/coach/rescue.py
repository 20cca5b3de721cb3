"""Finds the way back from a hopeless game, and the way on through the cards seen since.

`known[n]` is the card that is turned when the stock holds `n`, or 0. Each rescue places every
known card, so the next can only come from a card that is new, and rescues never loop.
"""

from __future__ import annotations

from patience.games.calculation.coach.past import moves_to_undo, rewind
from patience.games.calculation.coach.plan import NEXT, OPEN, TOPS
from patience.games.calculation.coach.proof import Prover
from patience.games.calculation.coach.score import SCALE, STOCK_CARDS
from patience.games.calculation.rules import PILES, STOCK, legal_moves
from patience.rules import PLACES
from patience.rules.cards import FACE_DOWN
from patience.rules.piles import height

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from patience.games.calculation.coach.search import Option

_PROOF_STEPS = 600
_WIDTH = 2
_HOPEFUL = 3 * SCALE // 2  # a chance of 82%
_NEAR = 3  # moves: a longer line is too dear to search twice
_MARGIN = 10  # moves: the last plan is often too slender to survive the cards to come


def rescue(
    prover: Prover, seen: bytearray, moves: Sequence[int], known: bytearray
) -> Generator[None, None, int]:
    """How many moves to undo, or 0 if the game is not proved hopeless or no way on is found.

    Call it when `prover` has just failed on this position. It adds to the `known` cards.
    """
    undo, proved = yield from moves_to_undo(prover, seen, moves)
    if not proved:
        return 0
    yield from _learn(seen, moves, known)
    near = undo <= _NEAR
    if not near:
        undo += _MARGIN
    fallback = 0
    while True:
        undo = min(undo, len(moves))
        earlier = yield from rewind(seen, moves, undo)
        if len(legal_moves(earlier)) > 1:
            option = yield from foresee(earlier, known)
            if option:
                if not near or option.score >= _HOPEFUL:
                    return undo
                fallback = undo
            near, step = False, _MARGIN
        else:
            step = 1
        if undo == len(moves):
            return fallback or (yield from _among_first_choices(seen, moves, known))
        undo += step


def _among_first_choices(
    seen: bytearray, moves: Sequence[int], known: bytearray
) -> Generator[None, None, int]:
    """Long steps back can pass them all, since the deal itself may leave no choice."""
    for undo in range(len(moves) - 1, max(0, len(moves) - _MARGIN), -1):
        earlier = yield from rewind(seen, moves, undo)
        if len(legal_moves(earlier)) > 1 and (yield from foresee(earlier, known)):
            return undo
    return 0


def recall(
    later: bytearray, undone: Sequence[int], known: bytearray
) -> Generator[None, None, bool]:
    """If the `undone` moves led to no plan, add their cards to `known`. True if any is new."""
    if (yield from Prover(_PROOF_STEPS).find_either_way(later)):
        return False
    before = bytes(known)
    yield from _learn(later, undone, known)
    return bytes(known) != before


def foresee(position: bytearray, known: bytearray) -> Generator[None, None, Option | None]:
    """A line through the known cards. After the undo it is found again, by any coach."""
    from patience.games.calculation.coach.beam import find_line

    cards = bytearray()
    left = height(position, STOCK)
    while known[left]:
        cards.append(known[left])
        left -= 1
    return (yield from find_line(position, bytes(cards), _WIDTH))


def first_card(moves: bytes, goal: bytearray) -> tuple[bytes, bytearray]:
    """A line's moves until one card is placed, and the plan by then, given the line's last."""
    count = 1
    while moves[count - 1] // PLACES != STOCK:
        count += 1
    plan = bytearray(goal)
    for index in range(len(moves) - 1, count - 1, -1):
        source, target = divmod(moves[index], PLACES)
        if target < PILES:
            slot = 0
            while plan[slot] != plan[TOPS + target]:
                slot += 1
            plan[TOPS + target] -= 1
        else:
            plan[NEXT + target - PILES] -= 1
            slot = plan[NEXT + target - PILES]
        if source == STOCK:
            plan[slot] = OPEN
        else:
            plan[TOPS + source] += 1
            plan[slot] = plan[TOPS + source]
    return moves[:count], plan


def _learn(seen: bytearray, moves: Sequence[int], known: bytearray) -> Generator[None, None, None]:
    start = yield from rewind(seen, moves, len(moves))
    if not known:
        known.extend(bytes(STOCK_CARDS + 1))
    for index in range(height(start, STOCK)):
        card = start[start[STOCK] + index]
        if card < FACE_DOWN:
            known[index + 1] = card
