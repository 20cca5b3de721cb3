"""Calculation: four ladders that climb by ones, twos, threes and fours."""

from __future__ import annotations

from patience.games import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from typing import Any

    from patience.drawing.stage import Stage
    from patience.drawing.view import View
    from patience.games.advice import Coach, Marks, Review
    from patience.rules.controls import Controls
    from patience.rules.interface import Rules


class Calculation(Game):
    id = "calculation"
    title = "Calculation"
    resident = "games.calculation games.calculation.rules "
    ladders = ("the 1s ladder", "the 2s ladder", "the 3s ladder", "the 4s ladder")
    lessons = "lessons.txt"
    deals = {"strict": "deals.bin"}

    def rules(self) -> Rules:
        from patience.games.calculation import rules

        return rules

    def controls(self) -> Controls:
        from patience.games.calculation.controls import CalculationControls

        return CalculationControls()

    def view(self, stage: Stage) -> View:
        from patience.games.calculation.view import CalculationView

        return CalculationView(stage)

    def coach(self, memory: Any) -> Coach:
        from patience.games.calculation.coach import hints

        return hints.Coach(memory)

    def caution(self, position: bytearray, move: int) -> tuple[str, Marks] | None:
        from patience.games.calculation.cautions import caution

        return caution(position, move)

    def review(self, start: bytearray, moves: Sequence[int]) -> Generator[int, None, Review]:
        from patience.games.calculation.coach.review import review

        return review(start, bytes(moves))

    def is_lost(self, seen: bytearray) -> Generator[None, None, bool]:
        from patience.games.calculation.coach.proof import is_lost

        return is_lost(seen)


GAME = Calculation()
