"""The positions of a Hypotenuse search, and the steps from one to the next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from patience.games.hypotenuse.rules import DEAL, RULES
from patience.games.hypotenuse.tableau import PILES, STOCK
from patience.rules import move_of
from patience.rules.cards import FACE_DOWN, RANK, RED, SUIT_SHIFT
from patience.rules.piles import STRICT, height, pile
from patience.tableau.rules import KING_PARENT, LIKE, PARENT, UP
from patience_tools.games.hypotenuse.solver.piles import Pile, Place


@dataclass(slots=True)
class Step:
    change: int  # in cost
    source: int  # STOCK for a deal
    left: Pile  # at the source
    target: int
    made: Pile  # at the target
    rising: int  # the card that then goes up from the source, or 0


class Node(NamedTuple):
    dealt: int  # deals since the start of the search
    piles: tuple[Pile, ...]
    heights: bytes  # of the foundations: for each suit the higher, then the lower
    parent: Node | None
    moves: bytes  # from the parent to here

    def line(self) -> list[int]:
        """The moves from the start of the search."""
        parts = []
        node: Node | None = self
        while node:
            parts.append(node.moves)
            node = node.parent
        return list(b"".join(reversed(parts)))


class Game:
    """What can be reached from a position whose hidden cards are all known."""

    def __init__(self, position: bytearray) -> None:
        stock = bytes(card ^ FACE_DOWN for card in reversed(pile(position, STOCK)))
        self.deals = -(-len(stock) // PILES)
        self._strict = position[STRICT]
        self._places = [
            [Place(stock[(dealt + 1) * PILES - 1 - number :: PILES]) for number in range(PILES)]
            for dealt in range(self.deals + 1)
        ]
        piles = [
            place.holding(bytes(pile(position, number)))
            for number, place in enumerate(self._places[0])
        ]
        heights = bytearray(height(position, number) for number in RULES.FOUNDATIONS)
        self.start = self._settled(0, piles, heights, None, [])

    def won(self, node: Node) -> bool:
        return node.dealt == self.deals and not any(each.top for each in node.piles)

    def steps(self, node: Node, sideways: bool) -> list[Step]:
        """Every forward move, every split that frees a card to go up, and the deal.

        With `sideways` and a deal to come, also every sideways move. After the last deal those
        can all be taken back, so only the splits matter.
        """
        dealt, piles, heights = node.dealt, node.piles, node.heights
        places = self._places[dealt]
        sideways = sideways and dealt < self.deals
        takers: dict[int, list[int]] = {}
        for number, each in enumerate(piles):
            for like in (each.top & LIKE,) if each.top else (KING_PARENT, KING_PARENT | RED):
                takers.setdefault(like, []).append(number)
        steps: list[Step] = []
        forward = False

        def shift(source: int, start: int, target: int, rising: int) -> None:
            old, onto = piles[source], piles[target]
            left = places[source].holding(old.cards[: start - bool(rising)])
            made = places[target].holding(onto.cards + old.cards[start:])
            change = left.cost - old.cost + made.cost - onto.cost
            steps.append(Step(change, source, left, target, made, rising))

        for source, each in enumerate(piles):
            for index, card, loose in each.run:
                first = (card >> SUIT_SHIFT) * 2
                below = (card & RANK) - 1
                if heights[first] == below or heights[first + 1] == below:
                    if card == each.top:
                        forward = True
                        left = places[source].holding(each.cards[:index])
                        steps.append(Step(left.cost - each.cost, source, left, UP, left, card))
                    else:
                        for target in takers.get(card & LIKE, ()):
                            shift(source, index + 1, target, card)
                if loose or sideways:
                    for target in takers.get(PARENT[card], ()):
                        forward = forward or loose
                        shift(source, index, target, 0)
        if dealt < self.deals and not (forward and self._strict):
            change = sum(each.cost for each in self._after_deal(node))
            change -= sum(each.cost for each in piles)
            steps.append(Step(change, STOCK, piles[0], 0, piles[0], 0))
        return steps

    def take(self, node: Node, step: Step) -> Node:
        heights = bytearray(node.heights)
        if step.source == STOCK:
            return self._settled(node.dealt + 1, self._after_deal(node), heights, node, [DEAL])
        piles = list(node.piles)
        piles[step.source] = step.left
        moves = []
        if step.target != UP:
            piles[step.target] = step.made
            moves.append(move_of(step.source, step.target))
        if step.rising:
            _raise(heights, step.rising)
            moves.append(move_of(step.source, UP))
        return self._settled(node.dealt, piles, heights, node, moves)

    def _after_deal(self, node: Node) -> list[Pile]:
        before, after = self._places[node.dealt : node.dealt + 2]
        return [
            after[number].holding(each.cards + before[number].coming[:1])
            for number, each in enumerate(node.piles)
        ]

    def _settled(
        self,
        dealt: int,
        piles: list[Pile],
        heights: bytearray,
        parent: Node | None,
        moves: list[int],
    ) -> Node:
        """Sends up the safe cards. No card is left to build on them, so no win needs them."""
        count = -1
        while count < len(moves):
            count = len(moves)
            for source, each in enumerate(piles):
                card = each.top
                below = (card & RANK) - 1
                if card and heights[(card >> SUIT_SHIFT) * 2 + 1] >= below:
                    other = 1 if card & RED else 5
                    if heights[other] >= below and heights[other + 2] >= below:
                        _raise(heights, card)
                        piles[source] = self._places[dealt][source].holding(each.cards[:-1])
                        moves.append(move_of(source, UP))
        return Node(dealt, tuple(piles), bytes(heights), parent, bytes(moves))


def _raise(heights: bytearray, card: int) -> None:
    first = (card >> SUIT_SHIFT) * 2
    heights[first + (heights[first] >= card & RANK)] += 1
