"""What the drawings of all tables share. A view shows a position and never changes it."""

from __future__ import annotations

from patience.drawing.sheets import add_grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import TileGrid

    from patience.drawing.stage import Stage


class View:
    battery_at: tuple[int, int]

    def __init__(self, stage: Stage, piles: int) -> None:
        self.art = stage.art
        self.group = stage.table
        # Where each pile's top card is drawn, and which card that is.
        self.xs = [0] * piles
        self.ys = [0] * piles
        self.tops = bytearray(piles)
        self._heights = [-1] * piles
        self.shown = [bytearray()] * piles  # the tiles of each pile

    def add_pointer(self) -> TileGrid:
        return add_grid(self.group, self.art.pointer, self.art.plain)

    def draw(self, position: bytearray, skip: list[int] | None = None) -> None:
        """Catch up with a move or its undoing: draw the piles whose height is another.

        A pile that got cards and then lost as many by itself is again as it was.
        """
        end = position[0]
        after = 0
        for height in self._heights:
            after += 1
            end += height
            if end != position[after]:
                pile = after - 1
                start = end - height
                end = position[after]
                if not (skip and pile in skip):
                    self._heights[pile] = end - start
                    self.tops[pile] = position[end - 1] if end > start else 0
                    self.draw_pile(pile, position[start:end])

    def redraw(self, position: bytearray) -> None:
        """Show any position."""
        self._heights = [-1] * len(self._heights)
        self.draw(position)

    def draw_pile(self, pile: int, cards: bytearray) -> None:
        """`cards` is a copy, for the view to keep or change."""
        raise NotImplementedError

    def point(self, pile: int) -> None:
        """Show the cursor on a pile. This must not allocate."""
        raise NotImplementedError

    def preview(self, source: int, count: int, card: int, target: int) -> None:
        """Show a move: `count` cards headed by `card`. A deal has no card. Must not allocate."""
        raise NotImplementedError

    def unmark(self) -> None:
        """Show neither cursor nor move."""
        raise NotImplementedError

    def landing_y(self, pile: int) -> int:
        """Where the next card on a pile would be drawn."""
        raise NotImplementedError
