"""What the drawings of all tables share. A view shows a position and never changes it."""

from __future__ import annotations

from patience.drawing.colours import FELT, GOLD
from patience.drawing.layout import COLUMNS
from patience.drawing.sheets import add_grid, amend, hide, palette, place, read_sheet
from patience.drawing.tiles import BODY, COURTS, GOES_UP, SLOT_BODY, SLOT_HEAD
from patience.rules.cards import JACK, RANK, SUIT_SHIFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from patience.drawing.stage import Stage


def body(card: int) -> int:
    """The tile for the lower half of a card, or for 0 of an empty place."""
    if not card:
        return SLOT_BODY
    court = (card & RANK) - JACK
    return COURTS + 4 * court + (card >> SUIT_SHIFT) if court >= 0 else card & ~RANK | BODY


class View:
    """The piles that the player builds on are columns of cards, which this class draws."""

    battery_at = (0, 0)
    note_columns = COLUMNS  # how wide a note may be, from the left

    def __init__(
        self, stage: Stage, piles: int, xs: list[int], top: int, slots: Sequence[int] = ()
    ) -> None:
        """`xs` places the columns, which come first among the piles, and `slots` any next ones.

        A slot shows one card, at the top of the screen.
        """
        art = stage.art
        group = stage.table
        self.top = top
        self.row = art.deck.height  # from one card of a pile to the next
        self.rows = (stage.layout.footer_y - top) // self.row
        # Where each pile's top card is drawn, which card that is, and whether it can go up now.
        self.xs = xs + list(slots) + [0] * (piles - len(xs) - len(slots))
        self._column_count = len(xs)
        self.ys = [0] * piles
        self.tops = bytearray(piles)
        self.goes_up = bytearray(piles)
        self._heights = [-1] * piles
        self._columns = [add_grid(group, art.deck, art.plain, x, top, 1, self.rows + 1) for x in xs]
        self._columns += [add_grid(group, art.deck, art.plain, x, 1, 1, 2) for x in slots]
        self._shown = [bytearray()] * len(self._columns)  # the tiles of each
        self._cursor = add_grid(stage.marks, art.deck, art.gold, height=2)
        self._lifted = add_grid(stage.marks, art.deck, art.gold)
        pointer = read_sheet(stage.layout, "pointer")
        self._pointer = add_grid(stage.marks, pointer, palette((FELT, GOLD)))
        self._indent = (art.deck.width - 1 - pointer.width) // 2
        self._ghost = add_grid(stage.ghost, art.deck, art.gold)
        View.unmark(self)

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
        self.draw_column(pile, cards)

    def draw_column(self, pile: int, tiles: bytearray, foot: int = 0) -> None:
        """A tile for each row, to which this adds the top card's lower half, or else `foot`."""
        if not tiles:
            tiles.append(SLOT_HEAD)
        self.ys[pile] = self._columns[pile].y + (len(tiles) - 1) * self.row
        self.goes_up[pile] = False
        tiles.append(foot or body(self.tops[pile]))
        amend(self._columns[pile], tiles, self._shown[pile])
        self._shown[pile] = tiles

    def move_slot(self, pile: int, x: int) -> None:
        self.xs[pile] = self._columns[pile].x = x

    def mark_going_up(self, pile: int, goes_up: bool) -> None:
        self.goes_up[pile] = goes_up
        tiles = self._shown[pile]
        tiles[-1] = GOES_UP if goes_up else body(self.tops[pile])
        self._columns[pile][len(tiles) - 1] = tiles[-1]

    def point(self, pile: int) -> None:
        """Show the cursor on a pile. This must not allocate."""
        cursor = self._cursor
        if cursor.hidden:
            self.unmark()
            cursor.hidden = self._pointer.hidden = False
        card = self._shown[pile][-2]
        below = self._shown[pile][-1]
        if cursor[0] != card or cursor[1] != below:
            cursor[0] = card
            cursor[1] = below
        x = cursor.x = self.xs[pile]
        y = cursor.y = self.ys[pile]
        self._pointer.x = x + self._indent
        self._pointer.y = y + 2 * self.row + 1

    def preview(self, source: int, count: int, card: int, target: int) -> None:
        """Show a move of `count` cards headed by `card`, as far as it concerns the columns.

        A deal has no card. This must not allocate.
        """
        hide(self._cursor)
        if source < len(self._columns):
            y = self.ys[source] - (self.rows_for(source, count) - 1) * self.row
            place(self._lifted, card, self.xs[source], y)
        if card and target < len(self._columns):
            y = self.landing_y(target)
            place(self._ghost, card, self.xs[target], y)
            place(self._pointer, 0, self.xs[target] + self._indent, y + self.row + 1)
        else:
            hide(self._ghost)
            hide(self._pointer)

    def unmark(self) -> None:
        """Show neither cursor nor move."""
        hide(self._cursor)
        hide(self._lifted)
        hide(self._pointer)
        hide(self._ghost)

    def spot(self, pile: int, place: int) -> tuple[int, int, int, int]:
        """The x, y, width and height of a pile's card, counted from the bottom, or its place."""
        count = self._heights[pile] - place
        y = self.ys[pile] - (self.rows_for(pile, count) - 1) * self.row
        y = y if count > 0 else self.landing_y(pile)
        y = max(self.top, y) if pile < self._column_count else self.ys[pile]
        return self.xs[pile], y, self._cursor.tile_width - 1, self.row

    def offered(self) -> list[tuple[int, int, int, int]]:
        """The spots of any move that is previewed."""
        sprites = self._lifted, self._ghost
        return [(one.x, one.y, one.tile_width, self.row) for one in sprites if not one.hidden]

    def rows_for(self, pile: int, count: int) -> int:
        """How many rows a column's top `count` cards take."""
        return count

    def landing_y(self, pile: int) -> int:
        """Where the next card on a pile would be drawn."""
        return self.ys[pile] + (self.row if pile < self._column_count and self.tops[pile] else 0)
