"""The steps of the search in calculation_proof.py, each of which sends one waste card up."""

from __future__ import annotations

from patience.games.calculation.rules import PILES
from patience.rules.cards import KING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

# A pair is `pile * PILES + ladder`, and a set of them has a bit for each.
PAIRS = 0xFFFF
PILE_PAIRS = 0xF
LADDER_PAIRS = 0x1111
# Above the set of pairs that are barred, a step holds three fields of four bits.
FIELD = 15
PAIR = 16
FIRST_RUNG = 20  # where the ladder stands
RUNG = 24  # the one that the pile's card takes


def add_steps(
    pending: array[int],
    ranks: bytes,
    nexts: bytearray,
    heights: list[int],
    tops: list[int],
    supply: bytearray,
    barred: int,
    salt: int,
) -> None:
    """Append the steps worth trying, with the first at the end.

    A ladder never needs to take a rank from the stock that lies on top of a pile: the two cards
    could swap slots. So a step runs one ladder up to its first such rank. A step that has failed
    cannot work later either, so it is barred until its pile or its ladder moves.
    """
    choices = []
    for ladder in range(PILES):
        slot = start = nexts[ladder]
        rank = ranks[slot]
        while supply[rank] and rank not in tops:
            slot += 1
            rank = ranks[slot]
        if rank and rank in tops:
            for pile in range(PILES):
                pair = pile * PILES + ladder
                if tops[pile] == rank and not barred >> pair & 1:
                    rung = slot % KING
                    # Low rungs and tall piles first: the best plans advance evenly.
                    order = 2 * rung - heights[pile] + (salt * (pair + 1) % 257 & 7)
                    step = rung << RUNG | start % KING << FIRST_RUNG | pair << PAIR
                    choices.append(order << PAIR | step >> PAIR)
    for choice in choices:
        barred |= 1 << (choice & FIELD)
    choices.sort(reverse=True)
    for choice in choices:
        barred ^= 1 << (choice & FIELD)
        pending.append((choice & PAIRS) << PAIR | barred)
