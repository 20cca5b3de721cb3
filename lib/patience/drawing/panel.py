"""The box that a page is written on: with a heading it rises from the footer, and else it floats.

A filled rectangle costs half of what tiles do, so a line of text is no wider than its words.
"""

from __future__ import annotations

from displayio import Group

from patience.drawing.colours import CLEAR, GOLD, INK, PANEL, SLOT
from patience.drawing.layout import FLOATING_COLUMNS, LINES
from patience.drawing.sheets import (
    add_block,
    add_grid,
    add_outline,
    empty,
    hide,
    paint,
    palette,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Palette, TileGrid

    from patience.drawing.stage import Stage


class Panel:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._chosen = palette((GOLD, INK + 1, INK + 1))
        self.clear()

    def clear(self) -> None:
        empty(self._stage.pages)
        self.pictures = Group()  # for the page to fill
        self._shape = 0  # the number of lines; negative if it floats
        self._heading = ""
        self._lines: list[tuple[str, TileGrid] | None] = []

    def show(self, heading: str, lines: list[str], keys: str) -> None:
        self.frame(heading, len(lines), keys)
        hide(self._bar)
        for number, text in enumerate(lines):
            self.write(number, text, self._stage.text.bright)

    def frame(self, heading: str | None, lines: int, keys: str) -> None:
        """Make room for that many lines, which the page then writes."""
        stage = self._stage
        stage.footer.show_keys(keys)
        shape = -lines if heading is None else lines + 1
        if shape != self._shape:
            whole = len(stage.pages) or stage.whole or shape > LINES // 2
            self.clear()
            self._shape = shape
            self._lines = [None] * lines
            self._add_box(heading is None, lines)
            # Areas that overlap are each drawn in full, so the box goes first, or all at once.
            if whole:
                stage.repaint()
            else:
                stage.flush()
        empty(self.pictures)
        if heading is not None and heading != self._heading:
            self._heading = heading
            self._write_heading()

    def _add_box(self, floating: bool, lines: int) -> None:
        stage = self._stage
        layout = stage.layout
        group = stage.pages
        if floating:
            self._pitch = layout.letter_height + 1
            width = FLOATING_COLUMNS * layout.letter_width + 7
            height = lines * self._pitch + 3
            x = (layout.width - width) // 2
            self.y = (layout.footer_y - height) // 2
            add_outline(group, SLOT, x, self.y, width, height)
            add_block(group, PANEL, x + 1, self.y + 1, width - 2, height - 2)
            self._x = x + 4
            self.top = self.y + 2
            self._bar = add_block(group, GOLD, x + 1, self.top, width - 2, layout.letter_height)
        else:
            self._pitch = layout.line_pitch
            self.y = (LINES - lines) * self._pitch
            self._x = layout.text_x
            self.top = layout.footer_y - lines * self._pitch - 1  # of the first line
            add_block(group, PANEL, 0, self.y, layout.width, layout.footer_y - self.y)
            add_block(group, SLOT, 0, self.y, layout.width, 1)
            self._rule = add_block(group, SLOT, 0, self.top - 2, layout.width, 1)
            self._bar = add_block(group, GOLD, 0, self.top, layout.width, layout.letter_height)
            stage.battery.x = layout.width - layout.card_width - 1
            stage.battery.y = (self.y + self.top - layout.row) // 2
        self._bar.hidden = True
        self._words = Group()
        group.append(self._words)
        group.append(self.pictures)

    def hide_rule(self) -> None:
        """The one under the heading, for a page that draws a taller heading of its own."""
        hide(self._rule)

    def _write_heading(self) -> None:
        font = self._stage.text.heading
        gold = palette((CLEAR, GOLD))
        x = self._x + 2
        y = (self.y + self.top) // 2 + 1 - (font.height + 1) // 2
        empty(self._words)
        for word in self._heading.split():
            grid = add_grid(self._words, font, gold, x, y, len(word))
            paint(grid, [code - 32 for code in word.encode()])
            x += len(word) * font.width + (font.width - 1) * 2 // 3

    def write(self, number: int, text: str, colours: Palette | None) -> None:
        """With no `colours`, it is the line that is chosen."""
        stage = self._stage
        y = self.top + number * self._pitch
        if not colours:
            colours = self._chosen
            self._bar.y = y
            if self._bar.hidden:
                self._bar.hidden = False
        old = self._lines[number]
        if old and old[0] == text:
            if old[1].pixel_shader is not colours:
                old[1].pixel_shader = colours
            return
        if old:
            stage.pages.remove(old[1])
            self._lines[number] = None
        if text.strip():
            self._lines[number] = text, stage.text.add(stage.pages, text, colours, self._x, y)
