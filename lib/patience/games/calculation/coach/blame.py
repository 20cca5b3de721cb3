"""Says what a move of Calculation did, by comparing it with a win from just before it."""

from __future__ import annotations

from patience.games.advice import Mistake
from patience.games.calculation.rules import PILES
from patience.games.naming import named
from patience.rules import PLACES
from patience.rules.piles import height, transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.games.advice import Marks


def blame(before: bytearray, number: int, move: int, win: bytes) -> Mistake:
    words, marks = _fault(before, move, win)
    target = win[0] % PLACES
    gain = ", which is needed after it" if target < PILES and height(before, target) else ""
    return Mistake(number, win[0], words, marks, (gain, ()))


def _fault(before: bytearray, move: int, win: bytes) -> tuple[str, Marks]:
    source, target = divmod(move, PLACES)
    card, size = (source, height(before, source) - 1), height(before, target)
    goes_up = _fate(before, win, card)
    comers = [index for index, each in enumerate(win) if each % PLACES == target]
    if target >= PILES:
        if goes_up == comers[0]:
            return named(before, "the %s went up sooner than in the win found", card)
        return named(before, "the %s took a rung that a win needs for another card", card)
    under = target, size - 1
    if size and _fate(before, win, under) < goes_up:
        return named(before, "the %s covered the %s, which a win needs first", card, under)
    if win[0] // PLACES != source:
        return named(before, "the %s was placed before a card that a win sends up", card)
    if not size:
        return named(before, "the %s used up an empty pile, which a win saves", card)
    if comers and comers[0] < _fate(before, win, under):
        return named(before, "the %s took the %s, which a win saves for later", card, under)
    return named(before, "the %s covered the %s; no later win was found", card, under)


def _fate(before: bytearray, win: bytes, place: tuple[int, int]) -> int:
    """At which of its moves a win sends this card up."""
    position = bytearray(before)
    for index, move in enumerate(win):
        source, target = divmod(move, PLACES)
        if place == (source, height(position, source) - 1):
            if target >= PILES:
                return index
            place = target, height(position, target)
        transfer(position, source, target, 1)
    raise AssertionError  # a win sends every card up
