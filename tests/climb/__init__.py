"""Climb: three cards lie side by side, and go up in order. It shows the least that a game needs."""

from patience.games.game import Game


class Climb(Game):
    title = "Climb"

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
