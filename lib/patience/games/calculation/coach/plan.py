"""A plan for Calculation: which rung each waste card is meant for.

A *slot* is a rung of a ladder, numbered `ladder * KING + rung`. A search copies hundreds of plans,
so each is one bytearray:

    plan[slot]            the slot's card: OPEN, UP or a waste card
    plan[NEXT + ladder]   the slot that the ladder fills next
    plan[TOPS + pile]     the waste card on top of the pile

A waste card is `pile << PILE_SHIFT | depth`, counting from 1 at the bottom. It is *due* when it
is on top and its slot is next. The trainer compiles these functions with numba.
"""

from __future__ import annotations

from patience.games.calculation.rules import PILES, STOCK, ladder_rank
from patience.rules import PLACES
from patience.rules.cards import KING
from patience.rules.piles import height

LADDERS = STOCK - PILES
# A ladder's first slot is always UP, and so ends the ladder before it. A spare one ends the last.
SLOTS = LADDERS * KING + 1
NEXT = SLOTS
TOPS = NEXT + LADDERS
PLAN_SIZE = TOPS + PILES

PILE_SHIFT = 6
DEPTH = (1 << PILE_SHIFT) - 1
OPEN = 0  # still in the stock
UP = DEPTH  # on its foundation: no pile gets so deep

_EVERY_PLACE = (1 << STOCK) - 1

SLOT_RANKS = bytes(
    ladder_rank(slot // KING, slot % KING) if slot % KING else 0 for slot in range(SLOTS)
)


def blank_plan(position: bytearray) -> bytearray:
    """A plan whose waste cards have no slots yet."""
    plan = bytearray(PLAN_SIZE)
    plan[SLOTS - 1] = UP
    for n in range(PILES):
        plan[TOPS + n] = n << PILE_SHIFT | height(position, n)
        plan[NEXT + n] = n * KING + height(position, PILES + n)
        for slot in range(n * KING, plan[NEXT + n]):
            plan[slot] = UP
    return plan


def upside_down(position: bytearray) -> tuple[bytearray, bytearray]:
    """The position with its piles turned over, and for each slot the one that mirrors it.

    A plan read backwards is a plan for the same piles and ladders upside down.
    """
    flipped = bytearray(position)
    mirror = bytearray(range(SLOTS))
    for n in range(PILES):
        for index in range(height(position, n)):
            flipped[position[n] + index] = position[position[n + 1] - 1 - index]
        up = height(position, PILES + n)
        for rung in range(up, KING):
            mirror[n * KING + rung] = n * KING + KING - 1 + up - rung
    return flipped, mirror


def right_way_up(backwards: bytearray, mirror: bytearray) -> bytearray:
    """The plan for a position, from one that was found `upside_down`."""
    plan = bytearray(backwards)
    for slot in range(SLOTS):
        card = plan[slot] = backwards[mirror[slot]]
        if OPEN != card != UP:
            plan[slot] += (plan[TOPS + (card >> PILE_SHIFT)] & DEPTH) + 1 - 2 * (card & DEPTH)
    return plan


def open_ranks(plan: bytearray, ranks: bytes = SLOT_RANKS) -> bytearray:
    """For each rank, how many of its slots are open."""
    counts = bytearray(KING + 1)
    for slot in range(SLOTS):
        if not plan[slot]:
            counts[ranks[slot]] += 1
    return counts


def due_moves(plan: bytearray) -> list[int]:
    """The moves from the waste that the plan can make now, in an order that works."""
    plan = bytearray(plan)
    moves = []
    ladder = 0
    while ladder < LADDERS:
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


def after_moves(plan: bytearray, moves: list[int]) -> bytearray:
    """A copy of the plan after these due moves."""
    plan = bytearray(plan)
    for move in moves:
        ladder = move % PLACES - PILES
        plan[plan[NEXT + ladder]] = UP
        plan[NEXT + ladder] += 1
        plan[TOPS + move // PLACES] -= 1
    return plan


def make_way(
    plan: bytearray, due: list[int], rank: int, target: int, strict: bool
) -> list[int] | None:
    """Which due moves to make before the turned card goes to `target`. None if it cannot go there.

    Strict play holds back every due move that it can: a foundation that lags behind cannot
    force a later card up, and can still catch up once that card has been seen.
    """
    # A set of places has a bit for each. Make as few moves as leave none due at `places`.
    for places in [1 << target, 0] if strict else [_EVERY_PLACE]:
        tried = -1
        while places != tried:
            tried = needed = places
            moves: list[int] = []
            for index in range(len(due) - 1, -1, -1):
                touched = 1 << due[index] // PLACES | 1 << due[index] % PLACES
                if touched & needed:
                    needed |= touched
                    moves.insert(0, due[index])
            after = after_moves(plan, moves)
            homes = 0
            for ladder in range(LADDERS):
                if SLOT_RANKS[after[NEXT + ladder]] == rank:
                    homes |= 1 << PILES + ladder
            if target < PILES and strict and homes:
                places |= homes  # they would force the card up, so try to move them on
            elif target < PILES or homes >> target & 1:
                return moves
    return None


def put_turned(plan: bytearray, target: int, slot: int) -> bool:
    """Move the turned card to `target`, using up an open slot of its rank. False if it cannot."""
    if target < PILES:
        plan[TOPS + target] += 1
        plan[slot] = plan[TOPS + target]
        return True
    filled = plan[NEXT + target - PILES]
    if filled != slot and plan[filled] == OPEN:
        return False
    plan[slot] = plan[filled]  # a waste card that was meant for this rung gets the open slot
    plan[filled] = UP
    plan[NEXT + target - PILES] += 1
    return True
