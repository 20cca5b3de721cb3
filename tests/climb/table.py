from patience.games.climb.rules import HOME, PILES

from patience.drawing.view import View
from patience.rules import move_of
from patience.rules.controls import Controls, Proposal


class ClimbControls(Controls):
    places = PILES

    def keys(self, position):
        return "[A] send up"

    def propose(self, position, cursor, button):
        return Proposal([move_of(cursor, HOME)])


class ClimbView(View):
    def __init__(self, stage):
        stage.art.use_deck("cards")
        xs = [stage.layout.card_width * place for place in (1, 2, 3, 7)]
        super().__init__(stage, PILES + 1, xs, 20)
