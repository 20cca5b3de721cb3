"""A tableau whose stock deals a card to every column: in strict play, only as a last resort."""

from __future__ import annotations

from patience.rules import NO_MOVE, PLACES, IllegalMove
from patience.rules.cards import KING, RANK, RED
from patience.rules.piles import STRICT, height, transfer, turn_down, turn_up
from patience.tableau.rules import KING_PARENT, LIKE, PARENT, UP, Tableau, run_start


class Dealt(Tableau):
    FINISHES_UNASKED = False

    def refusal(self, position: bytearray, move: int) -> str:
        if move != self.STOCK * PLACES:
            return Tableau.refusal(self, position, move)
        if not height(position, self.STOCK):
            return "The stock is used up"
        if position[STRICT] and self.forward_move(position) != NO_MOVE:
            return "No deal: a move is left"
        return ""

    def flights(self, position: bytearray, move: int) -> list[tuple[int, int, int]]:
        if move != self.STOCK * PLACES:
            return Tableau.flights(self, position, move)
        last = self.PILES - 1
        count = min(self.PILES, height(position, self.STOCK))
        return [(self.STOCK, column, 1) for column in range(last, last - count, -1)]

    def play(self, position: bytearray, move: int) -> int:
        if move != self.STOCK * PLACES:
            return Tableau.play(self, position, move)
        if reason := self.refusal(position, move):
            raise IllegalMove(reason)
        flights = self.flights(position, move)
        for stock, column, _ in flights:
            transfer(position, stock, column, 1)
            turn_up(position, column)
        return len(flights)

    def take_back(self, position: bytearray, move: int, note: int) -> None:
        if move != self.STOCK * PLACES:
            Tableau.take_back(self, position, move, note)
            return
        for column in range(self.PILES - note, self.PILES):
            turn_down(position, column)
            transfer(position, column, self.STOCK, 1)

    def legal_moves(self, position: bytearray) -> list[int]:
        deal = self.STOCK * PLACES
        return Tableau.legal_moves(self, position) + [deal] * (not self.refusal(position, deal))

    def may_go_on(self, position: bytearray) -> bool:
        """This needs no search: a sideways move can only matter by the card that it uncovers."""
        if height(position, self.STOCK) or self.forward_move(position) != NO_MOVE:
            return True
        return self.freeing_split(position) != NO_MOVE

    def forward_move(self, position: bytearray) -> int:
        """A move that is not sideways, or NO_MOVE."""
        takers = {}
        for source in range(self.PILES):
            end = position[source + 1]
            if end == position[source]:
                takers[KING_PARENT] = takers[KING_PARENT | RED] = source
            elif self.home(position, position[end - 1]):
                return source * PLACES + UP
            else:
                takers[position[end - 1] & LIKE] = source
        for source in range(self.PILES):
            if position[source + 1] > position[source]:
                start = run_start(position, source)
                card = position[start]
                target = takers.get(PARENT[card], -1)
                if target >= 0 and (card & RANK != KING or start > position[source]):
                    return source * PLACES + target
        return NO_MOVE

    def freeing_split(self, position: bytearray) -> int:
        """A sideways move that uncovers a card that a foundation takes, or NO_MOVE."""
        columns = [n for n in range(self.PILES) if position[n + 1] > position[n]]
        tops = {position[position[n + 1] - 1] & LIKE: n for n in columns}
        for source in columns:
            for card in position[run_start(position, source) : position[source + 1] - 1]:
                if card & LIKE in tops and self.home(position, card):
                    return source * PLACES + tops[card & LIKE]
        return NO_MOVE
