"""The rules of Hypotenuse: two packs, and ten columns of ten cards down to one."""

from patience.rules import PLACES
from patience.rules.cards import KING, card_of
from patience.tableau.dealt import Dealt

RULES = Dealt(
    "hypotenuse",
    lambda: [card_of(rank, suit) for suit in range(4) for rank in range(1, KING + 1)] * 2,
    [range(width - 1, -1, -1) for width in (9, 8, 7, 6, 5, 4, 3, 2, 1, 10)],
)
DEAL = 10 * PLACES
