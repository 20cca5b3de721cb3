"""Words that name cards, with marks on just those cards."""

from __future__ import annotations

from patience.rules.cards import card_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.games.advice import Marks


def named(position: bytearray, words: str, *marks: tuple[int, int]) -> tuple[str, Marks]:
    """Names the card at a mark for each %s."""
    return words % tuple([card_name(position[position[n] + depth]) for n, depth in marks]), marks


def marked(position: bytearray, words: str, *cards: int) -> tuple[str, Marks]:
    """As `named`, for cards of which the game has one each."""
    marks = []
    for card in cards:
        at, pile = position[0], 0
        while position[at] != card:
            at += 1
        while position[pile + 1] <= at:
            pile += 1
        marks.append((pile, at - position[pile]))
    return named(position, words, *marks)
