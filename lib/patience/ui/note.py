"""A few lines of text over the table, put where they hide the least."""

from __future__ import annotations

from patience.drawing.colours import PANEL
from patience.drawing.layout import COLUMNS
from patience.drawing.sheets import add_block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Group

    from patience.drawing.stage import Stage
    from patience.games.view import View

_TOP_CARD = 20  # hiding one is as bad as hiding this many rows of buried cards


def wrapped(text: str, columns: int) -> list[str]:
    lines = []
    for rest in text.split("\n"):
        while len(rest) > columns:
            end = rest.rfind(" ", 0, columns + 1)
            lines.append(rest[:end])
            rest = rest[end + 1 :]
        lines.append(rest)
    return lines


def _hidden(view: View, right: int, y: int, height: int) -> int:
    cost = 0
    for x, top, card in zip(view.xs, view.ys, view.tops):
        if card and x < right:
            if y < top + view.row - 1 and top < y + height:
                cost += _TOP_CARD
            elif y < top + 2 * view.row - 1:
                cost += 1
    return cost


def show_note(stage: Stage, group: Group, view: View, text: str) -> None:
    layout = stage.layout
    lines = wrapped(text, view.note_columns)
    pitch = layout.letter_height + 1
    height = len(lines) * pitch
    width = layout.text_x + view.note_columns * layout.letter_width + 1
    if view.note_columns == COLUMNS:
        width = layout.width
    places = list(range(layout.footer_y - height, 0, -view.row)) + [0]
    y = min(places, key=lambda y: _hidden(view, width, y, height))
    add_block(group, PANEL, 0, y, width, height)
    for number, line in enumerate(lines):
        if line:
            stage.text.add(group, line, stage.text.bright, layout.text_x, y + number * pitch)
