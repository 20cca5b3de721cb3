"""Calculation: four ladders that climb by ones, twos, threes and fours."""

from __future__ import annotations

from patience.games.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.stage import Stage
    from patience.games.advice import Coach
    from patience.games.controls import Controls
    from patience.games.view import View
    from patience.rules.interface import Rules


class Calculation(Game):
    title = "Calculation"
    has_coach = shows_unseen = has_winnable_list = True

    def rules(self) -> Rules:
        from patience.games.calculation import rules

        return rules

    def controls(self) -> Controls:
        from patience.games.calculation.controls import CalculationControls

        return CalculationControls()

    def view(self, stage: Stage) -> View:
        from patience.games.calculation.view import CalculationView

        return CalculationView(stage)

    def coach(self) -> Coach:
        from patience.games.calculation.coach import hints

        return hints.Coach()


GAME = Calculation()
