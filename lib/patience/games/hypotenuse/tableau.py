"""What can go where on a Hypotenuse table. Nothing here changes a position.

Piles 0-9 are the tableau, 10 is the stock, and 11-18 are the foundations: two for each suit,
of which the first is never the lower.
"""

from patience.rules import NO_MOVE, PLACES
from patience.rules.cards import FACE_DOWN, KING, RANK, RED, SUIT_SHIFT

PILES = 10
STOCK = 10
FIRST_FOUNDATION = 11
UP = 10  # as a move's target: whichever foundation takes the card

# Two cards are alike if these bits agree.
LIKE = FACE_DOWN | RED | RANK
# By face-up card, the `& LIKE` of the cards that it builds on: one higher, in the other colour.
# It serves the loops where a call to `builds_on` is too slow.
PARENT = bytes([(card & LIKE ^ RED) + 1 for card in range(FACE_DOWN)])
KING_PARENT = KING + 1  # in either colour this is no card, so it stands for an empty pile


def builds_on(card: int, under: int) -> bool:
    """Whether two cards are face up and in sequence."""
    return card < FACE_DOWN and under & LIKE == PARENT[card]


def home(position: bytearray, card: int) -> int:
    """The foundation that takes this face-up card, or 0."""
    place = FIRST_FOUNDATION + (card >> SUIT_SHIFT) * 2
    below = (card & RANK) - 1
    middle = position[place + 1]
    if middle - position[place] == below:
        return place
    return place + 1 if position[place + 2] - middle == below else 0


def run_start(position: bytearray, source: int) -> int:
    """The offset of the first card of the longest run on a pile that is not empty."""
    bottom = position[source]
    index = position[source + 1] - 1
    while index > bottom and position[index - 1] & LIKE == PARENT[position[index]]:
        index -= 1
    return index


def cards_moved(position: bytearray, source: int, target: int) -> int:
    """How many cards would go from one tableau pile to another: 0 if none can."""
    end = position[source + 1]
    if end == position[source]:
        return 0
    landing = position[target + 1]
    if landing == position[target]:
        count = KING + 1 - (position[end - 1] & RANK)
    else:
        card = position[landing - 1]
        count = (card & RANK) - (position[end - 1] & RANK)
        if not 0 < count <= end - position[source] or not builds_on(position[end - count], card):
            return 0
    return count if count == 1 or end - count >= run_start(position, source) else 0


def forward_move(position: bytearray) -> int:
    """A move that is not sideways, or NO_MOVE."""
    takers = {}
    for source in range(PILES):
        end = position[source + 1]
        if end == position[source]:
            takers[KING_PARENT] = takers[KING_PARENT | RED] = source
        elif home(position, position[end - 1]):
            return source * PLACES + UP
        else:
            takers[position[end - 1] & LIKE] = source
    for source in range(PILES):
        if position[source + 1] > position[source]:
            start = run_start(position, source)
            card = position[start]
            target = takers.get(PARENT[card], -1)
            if target >= 0 and (card & RANK != KING or start > position[source]):
                return source * PLACES + target
    return NO_MOVE


def split_frees_a_card(position: bytearray) -> bool:
    """Whether a sideways move would uncover a card that a foundation takes."""
    tops = [
        position[position[n + 1] - 1] & LIKE for n in range(PILES) if position[n + 1] > position[n]
    ]
    for source in range(PILES):
        if position[source + 1] > position[source]:
            for index in range(run_start(position, source), position[source + 1] - 1):
                if position[index] & LIKE in tops and home(position, position[index]):
                    return True
    return False
