"""Hypotenuse: two decks on ten piles, built down in alternating colours."""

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


class Hypotenuse(Game):
    id = "hypotenuse"
    title = "Hypotenuse"
    resident = "games.hypotenuse games.hypotenuse.rules tableau tableau.rules tableau.dealt "
    cards = 104
    lessons = "lessons.txt"
    deals = {"strict": "deals.bin"}

    def rules(self) -> Rules:
        from patience.games.hypotenuse.rules import RULES

        return RULES

    def controls(self) -> Controls:
        from patience.games.hypotenuse.controls import HypotenuseControls

        return HypotenuseControls()

    def view(self, stage: Stage) -> View:
        from patience.games.hypotenuse.view import HypotenuseView

        return HypotenuseView(stage)

    def coach(self, memory: Any) -> Coach:
        from patience.games.hypotenuse import coach

        return coach.Coach(memory)

    def caution(self, position: bytearray, move: int) -> tuple[str, Marks] | None:
        from patience.games.cautions import caution
        from patience.games.hypotenuse.rules import RULES

        return caution(RULES, position, move)

    def review(self, start: bytearray, moves: Sequence[int]) -> Generator[int, None, Review]:
        from patience.games.hypotenuse.coach.review import review

        return review(start, bytes(moves))


GAME = Hypotenuse()
