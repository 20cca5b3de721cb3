"""Picks the part of the Hypotenuse coach's line to play first.

What a turned card shows may change the plan, so moves that can wait until then do wait.
"""

from __future__ import annotations

from patience.games.hypotenuse.coach.table import MOVE, SPOT_SHIFT, STEP_BITS, THEN_UP, take_step
from patience.games.hypotenuse.tableau import PILES, UP
from patience.rules import PLACES
from patience.rules.cards import FACE_DOWN, SUIT_SHIFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array


def shortest_turn(table: bytearray, cards: bytearray, line: array[int], length: int) -> int:
    """Find the fewest steps of a line that turn a card up, and blank all its other steps.

    The line is last step first, and is played out on `table`. Returns the number of steps kept,
    or 0 if the line turns no card and is kept whole.
    """
    fewest = last = 0
    for index in range(length - 1, -1, -1):
        step = line[index]
        source = (step & MOVE) // PLACES
        touched = 1 << source
        if (step & MOVE) % PLACES != UP:
            touched |= 1 << (step & MOVE) % PLACES
        if step & THEN_UP:
            card = cards[step >> SPOT_SHIFT]
            touched |= 1 << PILES + (card >> SUIT_SHIFT)
        line[index] |= touched << STEP_BITS
        take_step(table, cards, step)
        if cards[table[source]] > FACE_DOWN:
            needed = _needed(line, index, length, False)
            if not fewest or needed < fewest:
                fewest = needed
                last = index
    if fewest:
        _needed(line, last, length, True)
        for index in range(last):
            line[index] = 0
    return fewest


def _needed(line: array[int], last: int, length: int, prune: bool) -> int:
    """Count the steps that one depends on, through a shared pile or suit, and itself."""
    count = 0
    touched = line[last] >> STEP_BITS
    for index in range(last, length):
        if line[index] >> STEP_BITS & touched:
            touched |= line[index] >> STEP_BITS
            count += 1
        elif prune:
            line[index] = 0
    return count
