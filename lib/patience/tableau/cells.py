"""A tableau that lies open, with cells that hold a card each and no stock.

Any card fills a gap, but a run moves only if it could go a card at a time.
"""

from __future__ import annotations

from patience.rules.piles import height, top
from patience.tableau.rules import LIKE, PARENT, Tableau, run_start

CELL = 9  # as a move's target: the first free cell


class WithCells(Tableau):
    face_down = 0

    def free_cell(self, position: bytearray) -> int:
        """The first, or 0."""
        for cell in range(self.PILES, self.sources):
            if position[cell + 1] == position[cell]:
                return cell
        return 0

    def room(self, position: bytearray, target: int) -> int:
        """The longest run that can go to this column."""
        most = 1 + self.sources - self.PILES - (position[self.sources] - position[self.PILES])
        for column in range(self.PILES):
            if column != target and position[column + 1] == position[column]:
                most *= 2
        return most

    def cards_moved(self, position: bytearray, source: int, target: int) -> int:
        if height(position, target):
            count = Tableau.cards_moved(self, position, source, target)
            return count if count < 2 or count <= self.room(position, target) else 0
        if not height(position, source):
            return 0
        return min(position[source + 1] - run_start(position, source), self.room(position, target))

    def counts(self, position: bytearray, target: int, most: int) -> range:
        return range(most if height(position, target) else 1, most + 1)

    def is_move(self, source: int, target: int) -> bool:
        return source < self.PILES if target == CELL else Tableau.is_move(self, source, target)

    def landing(self, position: bytearray, source: int, target: int) -> int | str:
        if target == CELL:
            return self.free_cell(position) or "Every cell is full"
        return Tableau.landing(self, position, source, target)

    def why_not(self, position: bytearray, source: int, target: int) -> str:
        fits = Tableau.cards_moved(self, position, source, target)
        return "Too few cells for that run" if fits else "No card fits on that pile"

    def may_go_on(self, position: bytearray) -> bool:
        # A free cell or a gap, now or after one move, leaves too many ways for a short search.
        takers = []
        for source in range(self.sources):
            card = top(position, source)
            if not card or self.home(position, card):
                return True
            if source < self.PILES:
                takers.append(card & LIKE)
            elif PARENT[card] in takers:
                return True
        return Tableau.may_go_on(self, position)
