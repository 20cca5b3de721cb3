"""The buttons of a tableau game. Select works the stock, or where there is none, a cell."""

from __future__ import annotations

from patience.buttons import SELECT, A
from patience.rules import COUNT_SHIFT, PLACES, move_of, target_of
from patience.rules.cards import ACE, RANK, card_name
from patience.rules.controls import Controls, Proposal, refuse
from patience.rules.piles import height, top
from patience.tableau.rules import UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.tableau.rules import Tableau


class TableauControls(Controls):
    rules: Tableau

    def __init__(self, rules: Tableau, select_word: str, cell: int = 0) -> None:
        """`cell` is the target that stands for a free one."""
        self.rules = rules
        self.places = rules.FOUNDATIONS[-1] + 1
        self._select_word = select_word
        self._cell = cell

    def stops_at(self, position: bytearray, pile: int) -> bool:
        rules = self.rules
        if pile < rules.sources:
            return position[pile + 1] > position[pile]
        if rules.is_move(pile, 0):  # a foundation that gives cards back
            for column in range(rules.PILES):
                if rules.cards_moved(position, pile, column):
                    return True
        return False

    def select(self, position: bytearray, cursor: int) -> Proposal:
        stock = self.rules.STOCK
        if stock < 0 and cursor >= self.rules.PILES:
            return refuse("It is in a cell already")
        return Proposal([move_of(cursor, self._cell) if stock < 0 else move_of(stock, 0)])

    def keys(self, position: bytearray) -> str:
        for column in range(self.rules.PILES if self._cell else 1):
            proposal = self.select(position, column)
            if not (proposal.refusal or self.rules.refusal(position, proposal.moves[0])):
                return "[A] lift [SEL] " + self._select_word
        return "[A] lift [_] look"

    def propose(self, position: bytearray, cursor: int, button: int) -> Proposal:
        if button == SELECT:
            return self.select(position, cursor)
        if button != A:
            return Proposal([move_of(cursor, UP)])
        moves = self._lifted(position, cursor)
        if not moves:
            return refuse("It has nowhere to go")
        return Proposal(moves, "[A] drop [B] back" + (" [<>] others" if len(moves) > 1 else ""))

    def _lifted(self, position: bytearray, source: int) -> list[int]:
        """First is an ace's foundation, or else the pile that takes most. Shorter runs are last."""
        rules = self.rules
        moves = rules.moves_from(position, source)
        whole = [move for move in moves if not move >> COUNT_SHIFT]
        first = best = 0
        for index, move in enumerate(whole):
            target = target_of(move)
            if target < rules.PILES:
                # A gap is worth keeping, where any card could fill it.
                spare = self._cell and not height(position, target)
                worth = 2 if spare else 2 + rules.cards_moved(position, source, target)
            else:
                worth = PLACES * 2 if top(position, source) & RANK == ACE else 1
                worth *= target == UP
            if worth > best:
                first, best = index, worth
        return whole[first:] + whole[:first] + [move for move in moves if move >> COUNT_SHIFT]

    def words(self, position: bytearray, source: int, card: int, target: int) -> str:
        rules = self.rules
        if source == rules.STOCK:
            again = not height(position, source)
            return "Turn over" if again else self._select_word[0].upper() + self._select_word[1:]
        if rules.PILES <= target < rules.sources:
            return card_name(card) + " to a cell"
        return Controls.words(self, position, source, card, target)
