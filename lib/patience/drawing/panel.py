"""The sheet that every page is written on. It rises from the footer as far as its lines need."""

from __future__ import annotations

from displayio import Group

from patience.drawing.colours import CLEAR, GOLD, INK, PANEL, SLOT
from patience.drawing.layout import LINES
from patience.drawing.sheets import add_block, add_grid, paint, palette, read_sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Palette

    from patience.drawing.stage import Stage


class Panel:
    def __init__(self, stage: Stage) -> None:
        layout = stage.layout
        self._stage = stage
        self.group = group = Group()
        self.top = layout.footer_y - LINES * layout.line_pitch - 1  # of the first line
        add_block(group, PANEL, 0, 0, layout.width, layout.height)
        add_block(group, SLOT, 0, 0, layout.width, 1)
        add_block(group, SLOT, 0, self.top - 2, layout.width, 1)
        self.capitals = read_sheet(layout, "heading")
        self._gold = palette((CLEAR, GOLD))
        self.chosen = palette((GOLD, INK + 1, INK + 1))
        self._lines = [
            stage.text.add_line(group, self.top + n * layout.line_pitch) for n in range(LINES)
        ]
        self._own = len(group)
        stage.pages.append(group)

    def show(self, heading: str, lines: list[str], keys: str) -> None:
        """Start afresh with these lines. A page may then add pictures to `group`."""
        self.frame(heading, len(lines), keys)
        for number, text in enumerate(lines):
            self.write(number, text, self._stage.text.bright)

    def frame(self, heading: str, lines: int, keys: str) -> None:
        """Make room for that many lines, which the page then writes."""
        stage = self._stage
        layout = stage.layout
        while len(self.group) > self._own:
            self.group.pop()
        y = (LINES - lines) * layout.line_pitch
        if y != self.group.y:
            self.group.y = y
            stage.repaint()
        font = self.capitals
        x = layout.text_x + 2
        for word in heading.split():
            top = self.top // 2 + 1 - (font.height + 1) // 2
            grid = add_grid(self.group, font, self._gold, x, top, len(word))
            paint(grid, [code - 32 for code in word.encode()])
            x += len(word) * font.width + (font.width - 1) * 2 // 3
        for line in self._lines[lines:]:
            paint(line, ())
        stage.battery.x = layout.width - layout.card_width - 1
        stage.battery.y = y + (self.top - layout.row) // 2
        stage.footer.show_keys(keys)

    def write(self, number: int, text: str, colours: Palette) -> None:
        line = self._lines[number]
        paint(line, self._stage.text.tiles(text))
        if line.pixel_shader is not colours:
            line.pixel_shader = colours
