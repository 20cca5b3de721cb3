"""FreeCell: eight open columns, and four cells."""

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


class FreeCell(Game):
    id = "freecell"
    title = "FreeCell"
    variants = ("standard",)
    usual = 0
    lessons = "lessons.txt"
    deals = {"standard": "deals.bin"}
    resident = "games.freecell games.freecell.rules tableau tableau.rules tableau.cells "

    def rules(self) -> Rules:
        from patience.games.freecell.rules import RULES

        return RULES

    def controls(self) -> Controls:
        from patience.games.freecell.rules import RULES
        from patience.tableau.cells import CELL
        from patience.tableau.controls import TableauControls

        return TableauControls(RULES, "cell", CELL)

    def view(self, stage: Stage) -> View:
        from patience.games.freecell.rules import RULES
        from patience.tableau.view import TableauView, wide_places

        xs, top = wide_places(stage, RULES.PILES)
        return TableauView(stage, RULES, xs, top, xs)

    def coach(self, memory: Any) -> Coach:
        from patience.games.freecell import coach

        return coach.Coach()

    def caution(self, position: bytearray, move: int) -> tuple[str, Marks] | None:
        from patience.games.cautions import caution
        from patience.games.freecell.rules import RULES

        return caution(RULES, position, move)

    def review(self, start: bytearray, moves: Sequence[int]) -> Generator[int, None, Review]:
        from patience.games.freecell.review import review

        return review(start, moves)

    review_so_far = review


GAME = FreeCell()
