"""FreeCell's moves as text, and what its positions add."""

from patience.games.freecell.rules import FIRST_FOUNDATION, PILES
from patience.rules import COUNT_SHIFT
from patience.rules.cards import KING
from patience.rules.piles import top
from patience.tableau.cells import CELL
from patience.tableau.rules import UP
from patience_tools.notation import card_text, moves_between

_PILES = {f"t{number + 1}": number for number in range(PILES)}
_CELLS = {f"c{cell - PILES + 1}": cell for cell in range(PILES, FIRST_FOUNDATION)}
MOVES = moves_between(_PILES | _CELLS, _PILES | {"f": UP, "c": CELL}) | {
    f"{text}:{count}": move | count << COUNT_SHIFT
    for text, move in moves_between(_PILES | _CELLS, _PILES).items()
    for count in range(1, KING + 1)
}
FORMS = "t3-t7, t3-t7:2, t3-f, t3-c, c2-t3 or c2-f, with piles t1 to t8 and cells c1 to c4"


def describe(position: bytearray) -> dict[str, object]:
    cards = [top(position, cell) for cell in _CELLS.values()]
    return {"cells": [card_text(card) if card else None for card in cards]}
