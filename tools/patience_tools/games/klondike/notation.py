"""Klondike's moves as text, and what its positions add."""

from patience.games.klondike.rules import DRAW, FIRST_FOUNDATION, STOCK, WASTE
from patience.rules.cards import SUITS
from patience.rules.piles import height, pile
from patience.tableau.rules import UP
from patience_tools.notation import card_text, moves_between

_PILES = {f"t{number + 1}": number for number in range(7)}
_FOUNDATIONS = {f"f{suit.lower()}": FIRST_FOUNDATION + n for n, suit in enumerate(SUITS)}
MOVES = moves_between(_PILES | {"w": WASTE} | _FOUNDATIONS, _PILES | {"f": UP}) | {"d": DRAW}
FORMS = "t3-t7, t3-f, w-t3, w-f, fh-t3 or d, with piles t1 to t7"


def describe(position: bytearray) -> dict[str, object]:
    waste = [card_text(card) for card in pile(position, WASTE)]
    return {"stock": height(position, STOCK), "turned": None, "waste": waste}
