"""The rules of FreeCell. Piles 0-7 are the columns, 8-11 the cells and 12-15 the foundations."""

from patience.rules.cards import pack_by_rank
from patience.tableau.cells import WithCells

RULES = WithCells("freecell", pack_by_rank, [range(8)] * 6 + [range(4)], reserve=4, stock=False)
PILES = 8
FIRST_FOUNDATION = 12
