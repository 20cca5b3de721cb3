"""What the drawings of all tables share. A view shows a position and never changes it."""

from __future__ import annotations

from patience.drawing.colours import FELT, GOLD
from patience.drawing.layout import COLUMNS
from patience.drawing.sheets import add_grid, palette, read_sheet
from patience.drawing.tiles import BODY, COURTS, SLOT_BODY
from patience.rules.cards import JACK, RANK, SUIT_SHIFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Group, TileGrid

    from patience.drawing.stage import Stage


def body(card: int) -> int:
    """The tile for the lower half of a card, or for 0 of an empty place."""
    if not card:
        return SLOT_BODY
    court = (card & RANK) - JACK
    return COURTS + 4 * court + (card >> SUIT_SHIFT) if court >= 0 else card & ~RANK | BODY


class View:
    battery_at = (0, 0)
    note_columns = COLUMNS  # how wide a note may be, from the left

    def __init__(self, stage: Stage, piles: int) -> None:
        self.art = stage.art
        self.group = stage.table
        self.row = stage.layout.row  # from one card of a pile to the next
        # Where each pile's top card is drawn, which card that is, and whether it can go up now.
        self.xs = [0] * piles
        self.ys = [0] * piles
        self.tops = bytearray(piles)
        self.goes_up = bytearray(piles)
        self._heights = [-1] * piles

    def add_pointer(self, stage: Stage) -> TileGrid:
        return add_grid(self.group, read_sheet(stage.layout, "pointer"), palette((FELT, GOLD)))

    def add_flyer(self, group: Group) -> TileGrid:
        """A sprite of two tiles: a card, and its BODY."""
        return add_grid(group, self.art.deck(keep=True), self.art.plain, height=2)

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
        return self.ys[pile] + (self.row if self.tops[pile] else 0)
