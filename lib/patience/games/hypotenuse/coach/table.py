"""The Hypotenuse coach's model of the table, in which a move changes only three bytes.

A card is known by its *spot*: its offset in the position that the search starts from.
`table[pile]` is the spot of a pile's top card, `table[spot]` that of the card beneath, and
`table[foundation]` a height. Spot 0 is the floor. `cards[spot]` never changes during a search;
for a face-down card or the floor it is FACE_DOWN plus the number of cards from there down.

The trainer compiles this module, the search and the scoring with numba. That is why they are
plain functions over flat arrays, and why they allocate nothing.
"""

from __future__ import annotations

from patience.games.hypotenuse.tableau import FIRST_FOUNDATION, PILES, STOCK, UP
from patience.rules import PLACES
from patience.rules.cards import FACE_DOWN, KING, RANK, SUIT_SHIFT

TABLE_SIZE = 124
# After the spots, `cards` counts the unseen copies of each card, and of each `card & LIKE`.
UNSEEN = TABLE_SIZE
UNSEEN_LIKE = UNSEEN + FACE_DOWN
CARDS_SIZE = UNSEEN_LIKE + FACE_DOWN

# A step is `spot << SPOT_SHIFT | move`, and moves the run that starts at that spot. With THEN_UP
# set it sends that card up instead, after moving any cards that cover it.
MOVE = 0x7F
THEN_UP = 0x80
SPOT_SHIFT = 8
STEP_BITS = 15
STEP = (1 << STEP_BITS) - 1
MOST_STEPS = 26  # a run from each pile, and both copies of eight wanted cards


def copy(target: bytearray, source: bytearray) -> None:
    target[:] = source


def read(seen: bytearray, table: bytearray, cards: bytearray) -> None:
    """Fill `table` and `cards` from a position."""
    for place in range(FIRST_FOUNDATION, FIRST_FOUNDATION + 8):
        table[place] = seen[place + 1] - seen[place]
    for card in range(FACE_DOWN):
        place = FIRST_FOUNDATION + (card >> SUIT_SHIFT) * 2
        rank = card & RANK
        left = (rank > table[place]) + (rank > table[place + 1])
        cards[UNSEEN + card] = left if rank <= KING else 0
    cards[0] = FACE_DOWN
    for pile in range(PILES):
        table[pile] = 0
        for spot in range(seen[pile], seen[pile + 1]):
            table[spot] = table[pile]
            table[pile] = spot
            if seen[spot] < FACE_DOWN:
                cards[spot] = seen[spot]
                cards[UNSEEN + seen[spot]] -= 1
            else:
                cards[spot] = cards[table[spot]] + 1
    unseen = 0
    for card in range(FACE_DOWN):
        unseen += cards[UNSEEN + card]
        cards[UNSEEN_LIKE + card] = cards[UNSEEN + card] + cards[UNSEEN + (card ^ 1 << SUIT_SHIFT)]
    cards[UNSEEN] = unseen  # no card is 0, so this place can hold the total
    table[STOCK] = (seen[STOCK + 1] - seen[STOCK] + PILES - 1) // PILES  # the deals left


def take_step(table: bytearray, cards: bytearray, step: int) -> None:
    source = (step & MOVE) // PLACES
    target = (step & MOVE) % PLACES
    spot = step >> SPOT_SHIFT
    if target != UP:
        first = spot
        if step & THEN_UP:
            first = table[source]
            while table[first] != spot:
                first = table[first]
        beneath = table[first]
        table[first] = table[target]
        table[target] = table[source]
        table[source] = beneath
    if step & THEN_UP:
        table[source] = table[spot]
        place = FIRST_FOUNDATION + (cards[spot] >> SUIT_SHIFT) * 2
        if table[place] >= cards[spot] & RANK:
            place += 1
        table[place] += 1
