"""Draws Calculation's foundations as whole ladders, with the turned card's rungs in gold.

Of a rank's later rungs, one is white for each such card in the piles, and the rest are blue.
"""

from __future__ import annotations

from patience.drawing.colours import BACK_LINE, CLEAR, FELT, GOLD, PANEL, WHITE
from patience.drawing.sheets import add_block, add_grid, hide, palette, place, read_sheet
from patience.games.calculation.rules import ladder_rank
from patience.games.calculation.tiles import DONE, IN_PILE, IN_STOCK, WANTED
from patience.rules.cards import KING, RANK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.stage import Stage

LADDERS = 4


class Ladders:
    def __init__(self, stage: Stage, left: int, pitch: int) -> None:
        layout = stage.layout
        rungs = self.rungs = read_sheet(layout, "rungs", "games/calculation")
        self._row = rungs.height
        top = self._top = (layout.footer_y - KING * rungs.height) // 2
        self.heights = bytearray(LADDERS)
        self._held = bytearray(KING + 1)  # by rank, how many lie in the piles
        self.wanted = [-1] * LADDERS  # each ladder's next rank
        self.stale = 0  # a bit for each rank whose rungs must be drawn again
        # By rank, its four places as `rung * LADDERS + ladder`, lowest first.
        self._places = bytearray(LADDERS * (KING + 1))
        found = bytearray(KING + 1)
        for spot in range(KING * LADDERS):
            rank = ladder_rank(spot % LADDERS, spot // LADDERS)
            self._places[rank * LADDERS + found[rank]] = spot
            found[rank] += 1
        add_block(stage.table, PANEL, left, 0, layout.width - left, layout.footer_y)
        plain = palette((PANEL, FELT, WHITE, BACK_LINE))
        gold = palette((PANEL, FELT, GOLD, GOLD))
        self.xs = [left + pitch // 4 + n * pitch for n in range(LADDERS)]
        self._grids = [add_grid(stage.table, rungs, plain, x, top, 1, KING) for x in self.xs]
        self._marks = [add_grid(stage.table, rungs, gold, x) for x in self.xs]
        self._gilded = -1
        frame = read_sheet(layout, "frame", "games/calculation")
        self._frame = add_grid(stage.table, frame, palette((CLEAR, GOLD)))
        self._margin = (frame.width - rungs.width + 1) // 2
        self.single_out(-1)

    def climb(self, ladder: int, height: int) -> int:
        """Note a ladder's height. Returns the y of its last card."""
        old = self.heights[ladder]
        for rung in range(min(old, height), min(max(old, height) + 1, KING)):
            self.stale |= 1 << ladder_rank(ladder, rung)
        self.heights[ladder] = height
        self.wanted[ladder] = ladder_rank(ladder, height) if height < KING else -1
        self._gilded = -1
        return self._top + (height - 1) * self._row

    def exchange(self, old: bytearray, new: bytearray) -> None:
        """Note that a pile has other cards now."""
        same = min(len(old), len(new))
        same = same if old[:same] == new[:same] else 0
        for cards, sign in ((old, -1), (new, 1)):
            for card in cards[same:]:
                self._held[card & RANK] += sign
                self.stale |= 1 << (card & RANK)

    def draw(self, turned: int) -> None:
        """Catch up with `stale`, and gild the rungs that still need the `turned` rank."""
        stale = self.stale
        self.stale = rank = 0
        while stale:
            if stale & 1:
                self._draw_rank(rank)
            stale >>= 1
            rank += 1
        if turned == self._gilded:
            return
        self._gilded = turned
        for index in range(LADDERS):
            spot = self._places[turned * LADDERS + index] if turned else index
            mark = self._marks[spot % LADDERS]
            ahead = spot // LADDERS - self.heights[spot % LADDERS]
            if turned and ahead >= 0:
                tile = turned + (IN_STOCK if ahead else WANTED)
                place(mark, tile, mark.x, self._top + spot // LADDERS * self._row)
            else:
                hide(mark)

    def _draw_rank(self, rank: int) -> None:
        held = self._held[rank]
        for spot in self._places[rank * LADDERS : (rank + 1) * LADDERS]:
            rung = spot // LADDERS
            ahead = rung - self.heights[spot % LADDERS]
            tile = rank + DONE
            if ahead >= 0:
                tile = rank + (WANTED if not ahead else IN_PILE if held > 0 else IN_STOCK)
                held -= 1
            grid = self._grids[spot % LADDERS]
            if grid[rung] != tile:
                grid[rung] = tile

    def spot(self, ladder: int, rung: int) -> tuple[int, int, int, int]:
        return self.xs[ladder], self._top + rung * self._row, self.rungs.width, self._row

    def single_out(self, ladder: int) -> None:
        """Frame its next rung. A ladder below 0 is none."""
        if ladder < 0:
            hide(self._frame)
        else:
            y = self._top + self.heights[ladder] * self._row
            place(self._frame, 0, self.xs[ladder] - self._margin, y - self._margin)
