"""A tableau pile as the Hypotenuse solver keeps it, with an estimate of the trouble in it."""

from __future__ import annotations

from patience.rules.cards import FACE_DOWN, KING, RANK, SUIT_SHIFT
from patience.tableau.rules import LIKE, PARENT, builds_on

# What makes a pile hard to clear. A card is *loose* if it does not build on the one beneath.
_EMPTY = 7  # less than any card costs
_CARD = 13
_HIDDEN = 14
_OVER_OWN_SUIT = 5  # above a card that must go up before it
_LOOSE = 11  # the square of the number of loose cards is added too
_LOOSE_KING = 11
_LOOSE_OVER_LOWER = 12
_LOOSE_OVER_PARENT = 4
# The same for a card that is yet to be dealt onto the pile.
_COMING_LOOSE = 5
_COMING_OVER_PARENT = 10


def _is_loose(card: int, beneath: int) -> bool:
    return not builds_on(card, beneath) if beneath else card & RANK != KING


class Place:
    """One of the ten places, between two deals. It makes each of its piles only once."""

    def __init__(self, coming: bytes) -> None:
        self.coming = coming  # the cards yet to be dealt here, in order
        self._piles: dict[bytes, Pile] = {}

    def holding(self, cards: bytes) -> Pile:
        """The pile of these cards, with the top one turned up."""
        pile = self._piles.get(cards)
        if pile is None:
            if cards and cards[-1] >= FACE_DOWN:
                pile = self.holding(cards[:-1] + bytes([cards[-1] ^ FACE_DOWN]))
            else:
                pile = Pile(cards, self.coming)
            self._piles[cards] = pile
        return pile


class Pile:
    """Equal piles of a place are one object, so positions hash fast and costs are found once."""

    __slots__ = ("cards", "cost", "run", "top", "visits")

    def __init__(self, cards: bytes, coming: bytes) -> None:
        self.cards = cards
        self.top = cards[-1] if cards else 0
        self.cost = _cost(cards, coming)
        self.visits = 0  # how many searched positions had this pile
        # For each card that can move, from the top: its index, itself, and whether it is loose.
        self.run: list[tuple[int, int, bool]] = []
        for index in range(len(cards) - 1, -1, -1):
            card = cards[index]
            loose = _is_loose(card, cards[index - 1] if index else 0)
            self.run.append((index, card, loose))
            if loose:
                break


def _cost(cards: bytes, coming: bytes) -> int:
    cost = _CARD * len(cards) if cards else _EMPTY
    lowest = KING
    lowest_of_suit = [KING] * 4
    loose = 0
    likes = 0  # a bit for each kind of card beneath
    beneath = 0
    for card in cards:
        rank = card & RANK
        suit = card >> SUIT_SHIFT & 3
        if card >= FACE_DOWN:
            cost += _HIDDEN
        if _is_loose(card, beneath):
            loose += 1
            cost += _LOOSE + _LOOSE_KING * (rank == KING) + _LOOSE_OVER_LOWER * (rank > lowest)
            cost += _LOOSE_OVER_PARENT * (likes >> PARENT[card & ~FACE_DOWN] & 1)
        if rank > lowest_of_suit[suit]:
            cost += _OVER_OWN_SUIT
        else:
            lowest_of_suit[suit] = rank
        if rank < lowest:
            lowest = rank
        beneath = card
        likes |= 1 << (card & LIKE)
    for card in coming:
        if _is_loose(card, beneath):
            cost += _COMING_LOOSE + _COMING_OVER_PARENT * (likes >> PARENT[card] & 1)
        beneath = card
        likes |= 1 << (card & LIKE)
    return cost + loose * loose
