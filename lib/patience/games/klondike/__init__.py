"""Klondike: seven columns, and a stock that is drawn by ones or by threes."""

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


class Klondike(Game):
    id = "klondike"
    title = "Klondike"
    variants = ("draw1", "draw3")
    usual = 0
    resident = "games.klondike games.klondike.rules tableau tableau.rules tableau.drawn "
    lessons = "lessons.txt"
    deals = {"draw1": "deals.bin", "draw3": "deals3.bin"}

    def rules(self) -> Rules:
        from patience.games.klondike.rules import RULES

        return RULES

    def controls(self) -> Controls:
        from patience.games.klondike.rules import RULES
        from patience.tableau.controls import TableauControls

        return TableauControls(RULES, "draw")

    def view(self, stage: Stage) -> View:
        from patience.games.klondike.view import KlondikeView

        return KlondikeView(stage)

    def coach(self, memory: Any) -> Coach:
        from patience.games.klondike import coach

        return coach.Coach()

    def caution(self, position: bytearray, move: int) -> tuple[str, Marks] | None:
        from patience.games.cautions import caution
        from patience.games.klondike.rules import RULES

        return caution(RULES, position, move)

    def review(self, start: bytearray, moves: Sequence[int]) -> Generator[int, None, Review]:
        from patience.games.klondike.review import review

        return review(start, moves)

    review_so_far = review


GAME = Klondike()
