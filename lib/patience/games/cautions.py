"""Tells when a move of a tableau game goes against the lessons, while another keeps to them."""

from __future__ import annotations

from patience.games.naming import named
from patience.rules.cards import FACE_DOWN, RANK
from patience.rules.piles import height, pile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.games.advice import Marks
    from patience.tableau.rules import Tableau

_LOW = 3


def _turns(rules: Tableau, position: bytearray, source: int, count: int) -> bool:
    """Whether taking that many cards from there turns one up."""
    left = height(position, source) - count
    return source < rules.PILES and left > 0 and pile(position, source)[left - 1] >= FACE_DOWN


def caution(rules: Tableau, position: bytearray, move: int) -> tuple[str, Marks] | None:
    source, target, count = rules.flights(position, move)[0]
    if _turns(rules, position, source, count) or move == rules.safe_move(position):
        return None
    card = source, height(position, source) - count
    to_a_cell = rules.PILES <= target < rules.sources and source != rules.STOCK
    for other in rules.legal_moves(position):
        giver, taker, size = rules.flights(position, other)[0]
        rival = giver, height(position, giver) - size
        if _turns(rules, position, giver, size):
            if source == rules.STOCK or taker == target < rules.PILES:
                return named(position, "Turn up hidden cards first: the %s can move", rival)
            if taker == source and target >= rules.first:
                return named(position, "Not so fast: the %s can rest on the %s", rival, card)
        elif to_a_cell and rival == card and taker < rules.PILES and height(position, taker):
            place = taker, height(position, taker) - 1
            return named(position, "Keep cells free: the %s can go on the %s", card, place)
    if rules.STOCK < 0 and source < rules.PILES > target:
        for depth, buried in enumerate(pile(position, target)[:-1]):
            if buried & RANK <= _LOW and rules.home(position, buried):
                return named(position, "Dig out low cards: this buries the %s", (target, depth))
    return None
