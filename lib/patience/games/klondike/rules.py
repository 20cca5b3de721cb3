"""The rules of Klondike. Piles 0-6 are the columns, 7 the waste, 8 the stock, 9-12 foundations."""

from patience.rules import PLACES
from patience.rules.cards import pack_by_rank
from patience.tableau.drawn import Drawn

RULES = Drawn(
    "klondike",
    pack_by_rank,
    [range(6, last - 1, -1) for last in (1, 2, 3, 4, 5, 6, 0)],
    reserve=1,
)
PILES = 7
WASTE = 7
STOCK = 8
FIRST_FOUNDATION = 9
DRAW = STOCK * PLACES
