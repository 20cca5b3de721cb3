"""A plan for Calculation: which rung each waste card is meant for.

A *slot* is a rung of a ladder, numbered `ladder * KING + rung`. A plan is a bytearray that
gives each slot's card: OPEN if it is still to come, UP if it is on the foundation, and otherwise
`pile << PILE_SHIFT | depth`, counting from 1 at the bottom. Every ladder starts with a card that
is UP, which also ends the ladder before it. Then come each ladder's next slot, and each pile's
top card in the same code.
"""

from __future__ import annotations

from patience.games.calculation.rules import PILES, STOCK, ladder_rank
from patience.rules import PLACES
from patience.rules.cards import KING

OPEN = 0
UP = 63
DEPTH = 63
PILE_SHIFT = 6
SLOTS = 53
NEXT = 53
TOPS = 57
PLAN_SIZE = 61
EVERY_PLACE = 0xFF

SLOT_RANKS = bytes(
    ladder_rank(slot // KING, slot % KING) if slot % KING else 0 for slot in range(SLOTS)
)


def blank_plan(position: bytearray) -> bytearray:
    """A plan whose waste cards have no slots yet."""
    plan = bytearray(PLAN_SIZE)
    plan[NEXT - 1] = UP
    for n in range(PILES):
        plan[TOPS + n] = n << PILE_SHIFT | position[n + 1] - position[n]
        plan[NEXT + n] = n * KING + position[PILES + n + 1] - position[PILES + n]
        for slot in range(n * KING, plan[NEXT + n]):
            plan[slot] = UP
    return plan


def due_moves(plan: bytearray) -> bytearray:
    """The moves from the waste that the plan can make now, in an order that works."""
    plan = bytearray(plan)
    moves = bytearray()
    ladder = 0
    while ladder < PILES:
        card = plan[plan[NEXT + ladder]]
        pile = card >> PILE_SHIFT
        if card and card == plan[TOPS + pile]:
            plan[NEXT + ladder] += 1
            plan[TOPS + pile] -= 1
            moves.append(pile * PLACES + PILES + ladder)
            ladder = 0
        else:
            ladder += 1
    return moves


def clear(plan: bytearray, due: bytearray, places: int) -> tuple[bytearray, bytes]:
    """The plan and the moves after as few due moves as leave none at a bit set of places."""
    moves = b""
    for index in range(len(due) - 1, -1, -1):
        move = due[index]
        touched = 1 << move // PLACES | 1 << move % PLACES
        if touched & places:
            places |= touched
            moves = bytes((move,)) + moves
    plan = bytearray(plan)
    for move in moves:
        cursor = NEXT - PILES + move % PLACES
        plan[plan[cursor]] = UP
        plan[cursor] += 1
        plan[TOPS + move // PLACES] -= 1
    return plan, moves


def make_way(
    plan: bytearray, due: bytearray, rank: int, target: int, strict: bool
) -> tuple[bytearray, bytes] | None:
    """The plan just before the turned card goes to `target`, and the moves up to and with that.

    Strict play holds back every due move that it can: a foundation that lags behind cannot
    force a later card up, and can still catch up once that card has been seen.
    """
    for places in (1 << target, 0) if strict else (EVERY_PLACE,):
        tried = -1
        while places != tried:
            tried = places
            after, moves = clear(plan, due, places)
            fits = 0
            for ladder in range(PILES):
                if SLOT_RANKS[after[NEXT + ladder]] == rank:
                    fits |= 1 << PILES + ladder
            if fits >> target & 1 if target >= PILES else not (strict and fits):
                return after, moves + bytes((STOCK * PLACES + target,))
            if target < PILES:
                places |= fits
    return None
