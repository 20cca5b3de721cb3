"""Draws Calculation's foundations as whole ladders, with the turned card's rungs in gold."""

from __future__ import annotations

from patience.rules.calculation import PILES, ladder_rank
from patience.rules.cards import KING
from patience.ui.art import add_grid, hide, place
from patience.ui.colours import PANEL
from patience.ui.tiles import BURIED, DONE, LATER, WANTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.art import Sheet
    from patience.ui.stage import Stage
    from patience.ui.view import View


class Ladders:
    def __init__(self, stage: Stage, view: View, halves: Sheet, top: int) -> None:
        art = stage.art
        _, half, self._row = halves
        self._view = view
        self._top = top
        self._ranks = [[ladder_rank(ladder, rung) for rung in range(KING)] for ladder in range(4)]
        self._heights = [0] * 4
        self._rank = 0
        self._single = -1
        self.fits = False  # whether a ladder wants the turned card now
        left = 11 * half + 1
        art.add_block(view.group, PANEL, left, 0, stage.width - left, stage.height)
        self._grids = []
        self._marks = []
        for ladder in range(4):
            x = view.xs[PILES + ladder] = left + half // 5 + ladder * (half * 6 // 5)
            self._grids.append(add_grid(view.group, halves, art.plain, x, top, 1, KING))
            self._marks.append(add_grid(view.group, halves, art.gold, x))

    def draw(self, pile: int, height: int) -> None:
        ladder = pile - PILES
        self._heights[ladder] = height
        self._view.ys[pile] = self._top + (height - 1) * self._row
        grid = self._grids[ladder]
        rung = 0
        for rank in self._ranks[ladder]:
            if rung < height:
                tile = rank + (BURIED if rung == height - 1 else DONE)
            else:
                tile = rank + (WANTED if rung == height else LATER)
            if grid[rung] != tile:
                grid[rung] = tile
            rung += 1

    def want(self, rank: int) -> None:
        """Mark the rungs that still need this rank."""
        self._rank = rank
        self.fits = False
        for ladder in range(4):
            ranks = self._ranks[ladder]
            height = self._heights[ladder]
            if self._single >= 0:
                rung = height if self._single == PILES + ladder else -1
            else:
                rung = ranks.index(rank) if rank else -1
            mark = self._marks[ladder]
            if rung < height:
                hide(mark)
            else:
                self.fits = self.fits or rung == height
                tile = ranks[rung] + (WANTED if rung == height else LATER)
                place(mark, tile, mark.x, self._top + rung * self._row)

    def single_out(self, pile: int) -> None:
        """Mark only this pile's next rung, or with -1 go back to marking the turned rank."""
        if pile != self._single:
            self._single = pile
            self.want(self._rank)
