"""Climb: three cards lie side by side, and each goes up on any lower one.

It shows the least that a game needs.
"""

from patience.games import Game


class Climb(Game):
    id = "climb"
    title = "Climb"
    cards = 3
    resident = "games.climb games.climb.rules "

    def rules(self):
        from patience.games.climb import rules

        return rules

    def controls(self):
        from patience.games.climb.table import ClimbControls

        return ClimbControls()

    def view(self, stage):
        from patience.games.climb.table import ClimbView

        return ClimbView(stage)


GAME = Climb()
