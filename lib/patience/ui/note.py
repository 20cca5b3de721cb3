"""A few lines of text over the table, where they hide the least, and marks on what they mean."""

from __future__ import annotations

from displayio import Bitmap

from patience.drawing.colours import CLEAR, INK, PANEL
from patience.drawing.layout import COLUMNS
from patience.drawing.sheets import Sheet, add_block, add_grid, empty, palette

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Group

    from patience.drawing.stage import Stage
    from patience.drawing.view import View
    from patience.games.advice import Marks

_TOP_CARD = 20  # hiding one is as bad as hiding this many rows of buried cards
_MARK = 50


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


def _hidden(
    view: View, spots: list[tuple[int, int, int, int]], right: int, y: int, end: int
) -> int:
    cost = 0
    for x, first, card in zip(view.xs, view.ys, view.tops):
        if card and x < right:
            if y < first + view.row - 1 and first < end:
                cost += _TOP_CARD
            elif y < first + 2 * view.row - 1:
                cost += 1
    for x, first, _, height in spots:
        if x < right and y < first + height - 1 and first < end:
            cost += _MARK
    return cost


def _frame(width: int, height: int) -> Sheet:
    bitmap = Bitmap(width, height, 2)
    for x in range(width):
        bitmap[x, 0] = bitmap[x, height - 1] = 1
    for y in range(height):
        bitmap[0, y] = bitmap[width - 1, y] = 1
    return Sheet(bitmap, width, height)


def _add_frames(group: Group, spots: list[tuple[int, int, int, int]]) -> None:
    """Marks of one size share a picture, since there may be one on most cards."""
    red = palette((CLEAR, INK + 2))
    frames: dict[tuple[int, int], Sheet] = {}
    for x, y, width, height in spots:
        if (width, height) not in frames:
            frames[width, height] = _frame(width + 2, height + 2)
        add_grid(group, frames[width, height], red, x - 1, y - 1)


def show_note(stage: Stage, view: View, text: str, marks: Marks = ()) -> None:
    """It takes the place of any other. With no text, there are only the marks."""
    group = stage.overlay
    empty(group)
    spots = [view.spot(pile, place) for pile, place in marks]
    _add_frames(group, spots)
    if not text:
        return
    layout = stage.layout
    lines = wrapped(text, view.note_columns)
    pitch = layout.letter_height + 1
    height = len(lines) * pitch
    width = layout.text_x + view.note_columns * layout.letter_width + 1
    if view.note_columns == COLUMNS:
        width = layout.width
    places = list(range(layout.footer_y - height, 0, -view.row)) + [0]
    y = min(places, key=lambda y: _hidden(view, spots, width, y, y + height))
    add_block(group, PANEL, 0, y, width, height)
    for number, line in enumerate(lines):
        if line:
            stage.text.add(group, line, stage.text.bright, layout.text_x, y + number * pitch)
