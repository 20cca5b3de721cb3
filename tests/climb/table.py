from patience.games.climb.rules import HOME

from patience.drawing.sheets import add_grid, hide, place
from patience.games.controls import Controls, Proposal
from patience.games.view import View
from patience.rules import move_of


class ClimbControls(Controls):
    def keys(self, position):
        return "[A] send up"

    def propose(self, position, cursor, button):
        return Proposal([move_of(cursor, HOME)])


class ClimbView(View):
    def __init__(self, stage):
        super().__init__(stage, HOME + 1)
        self.xs = [20 + 30 * pile for pile in range(HOME + 1)]
        self.ys = [20] * (HOME + 1)
        self._cards = [
            add_grid(self.group, self.art.deck(keep=True), self.art.plain, x, 20) for x in self.xs
        ]
        self._pointer = self.add_pointer(stage)

    def draw_pile(self, pile, cards):
        self._cards[pile][0] = self.tops[pile]

    def point(self, pile):
        place(self._pointer, 0, self.xs[pile], 40)

    def unmark(self):
        hide(self._pointer)
