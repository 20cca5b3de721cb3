"""Lists the steps that the Hypotenuse coach considers. Each one contains a forward move.

A sideways move only swaps which of two like cards is covered, and can be taken back until the
next deal. So it is made only to free a card that then goes up, and one target for a run serves.
"""

from __future__ import annotations

from patience.games.hypotenuse.coach.table import SPOT_SHIFT, STEP_BITS, THEN_UP
from patience.games.hypotenuse.tableau import FIRST_FOUNDATION, LIKE, PILES, UP
from patience.rules import PLACES
from patience.rules.cards import FACE_DOWN, KING, RANK, RED, SUIT_SHIFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

# What list_steps returns: the number of steps, and these flags.
STEP_COUNT = 0x1F
FORWARD = 0x20  # a forward move exists, so strict play forbids a deal
TURNING = 0x40  # a face-down card is uncovered
SAFE = 0x80  # the one step listed sends up a safe card

LOOSE = 1 << STEP_BITS  # marks a step whose card lay out of sequence


def list_steps(table: bytearray, cards: bytearray, takers: bytearray, steps: array[int]) -> int:
    """Fill `steps`. `takers` must come in as zeros."""
    found = 0
    for pile in range(PILES):
        card = cards[table[pile]]
        if card < FACE_DOWN:
            takers[card & LIKE] = pile + 1
        elif card == FACE_DOWN:
            takers[KING + 1] = takers[RED | KING + 1] = pile + 1
        else:
            found |= TURNING
    for pile in range(PILES):
        spot = table[pile]
        card = cards[spot]
        while card < FACE_DOWN:
            parent = ((card & LIKE) ^ RED) + 1
            beneath = cards[table[spot]]
            loose = beneath & LIKE != parent and (card & RANK < KING or beneath != FACE_DOWN)
            place = FIRST_FOUNDATION + (card >> SUIT_SHIFT) * 2
            below = (card & RANK) - 1
            if table[place] == below or table[place + 1] == below:
                step = loose * LOOSE | spot << SPOT_SHIFT | THEN_UP | pile * PLACES
                if spot == table[pile]:
                    other = FIRST_FOUNDATION + (1 if card & RED else 5)
                    if min(table[place + 1], table[other], table[other + 2]) >= below:
                        steps[0] = step + UP
                        return found & TURNING | FORWARD | SAFE | 1
                    steps[found & STEP_COUNT] = step + UP
                    found = found + 1 | FORWARD
                elif takers[card & LIKE]:
                    steps[found & STEP_COUNT] = step + takers[card & LIKE] - 1
                    found += 1
            if beneath & LIKE != parent:
                if loose and takers[parent]:
                    step = LOOSE | spot << SPOT_SHIFT | pile * PLACES + takers[parent] - 1
                    steps[found & STEP_COUNT] = step
                    found = found + 1 | FORWARD
                break
            spot = table[spot]
            card = beneath
    return found
