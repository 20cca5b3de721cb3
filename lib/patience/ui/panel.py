"""The sheet that every page is written on. It rises from the footer as far as its lines need."""

from __future__ import annotations

from adafruit_display_text.label import Label
from displayio import Group

from patience.ui.art import RGB, add_grid, paint, palette
from patience.ui.colours import GOLD, INK, PANEL, SLOT
from patience.ui.footer import COLUMNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from displayio import Palette

    from patience.ui.art import Sheet
    from patience.ui.stage import Stage

LINES = 10


class _HeadingFont:
    """A sheet of letters in the shape that Label expects of a font, and of its glyphs too."""

    dx = dy = descent = 0

    def __init__(self, sheet: Sheet) -> None:
        self.bitmap, self.width, self.height = sheet
        self.ascent = self.height

    def get_bounding_box(self) -> tuple[int, int]:
        return self.width, self.height

    def get_glyph(self, code: int) -> _HeadingFont:
        self.tile_index = code - 32
        self.shift_x = self.width + 1 if self.tile_index else self.width * 2 // 3
        return self


class Panel:
    def __init__(self, stage: Stage) -> None:
        art = stage.art
        self._stage = stage
        self.group = group = Group()
        font = _HeadingFont(art.sheet("heading"))
        self.pitch = (stage.footer.y - font.height - 5) // LINES
        self.top = stage.footer.y - LINES * self.pitch - 1  # of the first line, on the panel
        art.add_block(group, PANEL, 0, 0, stage.width, stage.height)
        art.add_block(group, SLOT, 0, 0, stage.width, 1)
        art.add_block(group, SLOT, 0, self.top - 2, stage.width, 1)
        self._heading = Label(font, color=RGB[GOLD], x=stage.footer.x + 2, y=self.top // 2 + 1)
        group.append(self._heading)
        self.chosen = palette((GOLD, INK + 1, INK + 1))
        self.lines = [
            add_grid(
                group,
                art.font,
                stage.footer.bright,
                stage.footer.x,
                self.top + n * self.pitch,
                COLUMNS,
            )
            for n in range(LINES)
        ]
        self._own = len(group)

    def show(self, heading: str, lines: Sequence[Sequence[int]], keys: str) -> None:
        """Start afresh with these lines of tiles. A page may then add pictures to `group`."""
        self.frame(heading, len(lines), keys)
        for number, tiles in enumerate(lines):
            self.write(number, tiles, self._stage.footer.bright)

    def frame(self, heading: str, lines: int, keys: str) -> None:
        """Make room for that many lines, which the page then writes."""
        stage = self._stage
        while len(self.group) > self._own:
            self.group.pop()
        y = (LINES - lines) * self.pitch
        if y != self.group.y:
            self.group.y = y
            stage.repaint()
        if heading != self._heading.text:
            self._heading.text = heading
        for line in self.lines[lines:]:
            paint(line, ())
        _, width, height = stage.art.cards
        stage.battery.x = stage.width - width - 1
        stage.battery.y = y + (self.top - height) // 2
        stage.footer.show_keys(keys)

    def write(self, number: int, tiles: Sequence[int], colours: Palette) -> None:
        line = self.lines[number]
        paint(line, tiles)
        if line.pixel_shader is not colours:
            line.pixel_shader = colours
