"""A tableau whose stock is drawn onto a waste, and turned over without limit.

Variant 0 draws one card, and variant 1 three. A stock card is FACE_DOWN only until it has been
shown, so a coach knows just what the player could remember. Foundations give cards back.
"""

from __future__ import annotations

from patience.rules import NO_MOVE, PLACES, IllegalMove
from patience.rules.cards import FACE_DOWN, RED
from patience.rules.piles import VARIANT, height, pile, top, transfer, turn_down, turn_up
from patience.tableau.rules import KING_PARENT, LIKE, PARENT, TURNED, UP, Tableau

_LONGEST_FINISH = 150


def draw_size(position: bytearray) -> int:
    return 3 if position[VARIANT] else 1


class Drawn(Tableau):
    """Its waste is the pile after the columns."""

    def lay_out(self, cards: bytes | bytearray, variant: int) -> bytearray:
        position = Tableau.lay_out(self, cards, variant)
        self.play(position, self.STOCK * PLACES)
        return position

    def is_move(self, source: int, target: int) -> bool:
        if source in self.FOUNDATIONS:
            return target < self.PILES
        return Tableau.is_move(self, source, target)

    def refusal(self, position: bytearray, move: int) -> str:
        if move != self.STOCK * PLACES:
            return Tableau.refusal(self, position, move)
        return "" if position[self.PILES] < position[self.first] else "The stock is used up"

    def flights(self, position: bytearray, move: int) -> list[tuple[int, int, int]]:
        if move != self.STOCK * PLACES:
            return Tableau.flights(self, position, move)
        return [(self.STOCK, self.PILES, min(draw_size(position), height(position, self.STOCK)))]

    def play(self, position: bytearray, move: int) -> int:
        """The note of a draw is its count, with TURNED if its cards were new; 0 turns over."""
        stock, waste = self.STOCK, self.PILES
        if move != stock * PLACES:
            return Tableau.play(self, position, move)
        if reason := self.refusal(position, move):
            raise IllegalMove(reason)
        count = min(draw_size(position), height(position, stock))
        if not count:
            self._turn_over(position, position[waste])
        new = False
        for _ in range(count):
            transfer(position, stock, waste, 1)
            new = turn_up(position, waste)
        return count | TURNED if new else count

    def take_back(self, position: bytearray, move: int, note: int) -> None:
        stock, waste = self.STOCK, self.PILES
        if move != stock * PLACES:
            Tableau.take_back(self, position, move, note)
        elif not note:
            self._turn_over(position, position[self.first])
        else:
            for _ in range(note & ~TURNED):
                if note & TURNED:
                    turn_down(position, waste)
                transfer(position, waste, stock, 1)

    def _turn_over(self, position: bytearray, border: int) -> None:
        """All cards of the waste and the stock lie in one of them, and go to the other."""
        start, end = position[self.PILES], position[self.first]
        position[start:end] = bytes(reversed(position[start:end]))
        position[self.STOCK] = border

    def legal_moves(self, position: bytearray) -> list[int]:
        draw = self.STOCK * PLACES
        return Tableau.legal_moves(self, position) + [draw] * (not self.refusal(position, draw))

    def within_reach(self, position: bytearray) -> list[int]:
        """The cards that draws alone can bring to the top of the waste, soonest first."""
        cards = list(pile(position, self.PILES))
        drawn = len(cards)
        cards += reversed(pile(position, self.STOCK))
        step = draw_size(position)
        return (
            cards[drawn - 1 if drawn else step - 1 :: step] + cards[-1:] + cards[step - 1 :: step]
        )

    def offers_a_card(self, position: bytearray) -> bool:
        takers = [top(position, column) & LIKE or KING_PARENT for column in range(self.PILES)]
        takers += [KING_PARENT | RED] * (KING_PARENT in takers)
        for card in self.within_reach(position):
            card &= ~FACE_DOWN
            if PARENT[card] in takers or self.home(position, card):
                return True
        return False

    def safe_sources(self, position: bytearray) -> int:
        # In a draw of three, a card that leaves the waste changes which others can be reached.
        return self.PILES + (draw_size(position) == 1)

    def finish(self, position: bytearray) -> list[int]:
        """Decided: the columns are face up, and drawing and sending up whatever fits clears all."""
        columns = position[position[0] : position[self.PILES]]
        if columns and max(columns) >= FACE_DOWN:
            return []
        position = bytearray(position)
        moves: list[int] = []
        idle = 0  # draws since a card went up
        while position[0] < position[self.first]:
            move = self._going_up(position, self.PILES if idle else 0)
            idle = 0 if move != NO_MOVE else idle + 1
            left = position[self.first] - position[self.PILES]
            if idle > 2 * (left // draw_size(position) + 2) * (left > 0):
                return []
            moves.append(self.STOCK * PLACES if idle else move)
            self.play(position, moves[-1])
        return moves if len(moves) <= _LONGEST_FINISH else []

    def _going_up(self, position: bytearray, first: int) -> int:
        for source in range(first, self.sources):
            if (card := top(position, source)) and self.home(position, card):
                return source * PLACES + UP
        return NO_MOVE
