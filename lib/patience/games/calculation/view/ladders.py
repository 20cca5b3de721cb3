"""Draws Calculation's foundations as whole ladders, with the turned card's rungs in gold."""

from __future__ import annotations

from patience.drawing.colours import PANEL
from patience.drawing.sheets import add_block, add_grid, place
from patience.games.calculation.rules import PILES, ladder_rank
from patience.games.calculation.tiles import BURIED, DONE, LATER, WANTED
from patience.rules.cards import KING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.sheets import Sheet
    from patience.drawing.stage import Stage
    from patience.games.view import View


class Ladders:
    def __init__(self, stage: Stage, view: View, halves: Sheet, top: int) -> None:
        art = stage.art
        half = halves.width
        self._row = halves.height
        self._view = view
        self._top = top
        self._ranks = [[ladder_rank(ladder, rung) for rung in range(KING)] for ladder in range(4)]
        self._heights = [0] * 4
        left = 11 * half + 1
        add_block(view.group, PANEL, left, 0, stage.layout.width - left, stage.layout.height)
        self._grids = []
        self._marks = []
        for ladder in range(4):
            x = view.xs[PILES + ladder] = left + half // 5 + ladder * (half * 6 // 5)
            self._grids.append(add_grid(view.group, halves, art.plain, x, top, 1, KING))
            self._marks.append(add_grid(view.group, halves, art.gold, x))

    def draw(self, pile: int, height: int) -> None:
        ladder = pile - PILES
        old = self._heights[ladder]
        self._heights[ladder] = height
        self._view.ys[pile] = self._top + (height - 1) * self._row
        grid = self._grids[ladder]
        ranks = self._ranks[ladder]
        rung = (old if old < height else height) - 1 if old else 0
        last = (old if old > height else height) if old else KING
        while rung <= last and rung < KING:
            if rung < height:
                tile = ranks[rung] + (BURIED if rung == height - 1 else DONE)
            else:
                tile = ranks[rung] + (WANTED if rung == height else LATER)
            if grid[rung] != tile:
                grid[rung] = tile
            rung += 1

    def want(self, rank: int) -> bool:
        """Mark the rungs that still need this rank. True if one of them is next."""
        fits = False
        ladder = 0
        for mark in self._marks:
            height = self._heights[ladder]
            rung = self._ranks[ladder].index(rank) if rank else -1
            if rung >= height:
                fits = fits or rung == height
                tile = rank + (WANTED if rung == height else LATER)
                place(mark, tile, mark.x, self._top + rung * self._row)
            elif not mark.hidden:
                mark.hidden = True
            ladder += 1
        return fits

    def single_out(self, pile: int) -> None:
        """Mark only this pile's next rung, if it is a foundation."""
        ladder = 0
        for mark in self._marks:
            if ladder == pile - PILES:
                rung = self._heights[ladder]
                place(
                    mark, self._ranks[ladder][rung] + WANTED, mark.x, self._top + rung * self._row
                )
            elif not mark.hidden:
                mark.hidden = True
            ladder += 1
