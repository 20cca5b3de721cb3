"""A few lines of text over the table, where they hide the least, and marks on what they mean."""

from __future__ import annotations

from displayio import Bitmap

from patience.drawing.colours import CLEAR, INK, PANEL
from patience.drawing.layout import COLUMNS
from patience.drawing.sheets import Sheet, add_block, add_grid, empty, palette

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.stage import Stage
    from patience.drawing.view import View
    from patience.games.advice import Marks

    Spot = tuple[int, int, int, int]

_TOP_CARD = 20  # hiding one is as bad as hiding this many rows of buried cards
_MARK = 1000
_SIDE = 12  # columns
_GLOW = 0x50E8FF


def wrapped(text: str, columns: int) -> list[str]:
    """The brackets round a button take no room."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            longer = line + " " + word if line else word
            if len(longer) - 2 * longer.count("[") > columns:
                lines.append(line)
                longer = word
            line = longer
        lines.append(line)
    return lines


def _hidden(view: View, spots: list[Spot], left: int, right: int, y: int, end: int) -> int:
    cost = 0
    for x, first, card in zip(view.xs, view.ys, view.tops):
        if card and left <= x < right:
            if y < first + view.row - 1 and first < end:
                cost += _TOP_CARD
            elif y < first + 2 * view.row - 1:
                cost += 1
    for x, first, width, height in spots:
        if left < x + width and x < right and y < first + height - 1 and first < end:
            cost += _MARK
    return cost


def _frame(width: int, height: int) -> Sheet:
    """Bright and black, so that it shows on any ground. It is thin where cards overlap."""
    bitmap = Bitmap(width, height, 3)
    for y in range(height):
        bitmap[0, y] = bitmap[width - 1, y] = 1
        bitmap[1, y] = bitmap[width - 2, y] = 2
    for x in range(2, width - 2):
        bitmap[x, 0] = bitmap[x, height - 1] = 1 + (x % 4 > 0)
    return Sheet(bitmap, width, height)


def show_note(stage: Stage, view: View, text: str, marks: Marks = ()) -> int:
    """It takes the place of any other, and keeps off the marks and any move on offer.

    Returns its y if it has the whole width, or else -1.
    """
    group = stage.overlay
    empty(group)
    spots = [view.spot(pile, place) for pile, place in marks]
    colours = palette((CLEAR, PANEL, INK + 1))
    colours[1] = _GLOW
    for x, y, width, height in spots:
        add_grid(group, _frame(width + 4, height + 2), colours, x - 2, y - 1)
    if not text:
        return -1
    spots += view.offered()
    layout, whole = stage.layout, view.note_columns
    pitch = layout.letter_height + 1
    best = None
    # Failing a band right across, it takes a side.
    for first, columns in ((0, whole), (0, _SIDE), (COLUMNS - _SIDE, _SIDE)):
        lines = wrapped(text, columns)
        height = len(lines) * pitch
        left = first * layout.letter_width
        right = layout.text_x + left + columns * layout.letter_width + 1
        right = layout.width if first + columns == COLUMNS else right
        for y in list(range(layout.footer_y - height, 0, -view.row)) + [0]:
            cost = _hidden(view, spots, left, right, y, y + height)
            if not best or cost < best[0]:
                best = cost, left, right, y, lines, columns
        assert best
        if best[0] < _MARK:
            break
    assert best
    _, left, right, y, lines, columns = best
    add_block(group, PANEL, left, y, right - left, len(lines) * pitch)
    for number, line in enumerate(lines):
        if line:
            stage.text.add(group, line, stage.text.bright, layout.text_x + left, y + number * pitch)
    return y if columns == whole else -1
