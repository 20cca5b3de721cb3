"""Lines of small type, as tiles of our own font.

What stands in [brackets] is a button, and comes out gold. `^ _ < >` are arrows, `{ | } ~` are
the suits, `$` is a narrow 10, `@` a medal, and a tab leads to the seventh column.
"""

from __future__ import annotations

from patience.drawing.colours import GOLD, PALE, PANEL, WHITE
from patience.drawing.layout import COLUMNS
from patience.drawing.sheets import add_grid, palette, read_sheet
from patience.drawing.tiles import KEY_GLYPHS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Group, Palette, TileGrid

    from patience.drawing.layout import Layout
    from patience.host import Host

_TAB = 9
_TAB_STOP = 6
_SPACE = 32
_OPEN = 91
_CLOSE = 93


class Text:
    def __init__(self, host: Host, layout: Layout) -> None:
        self.font = read_sheet(layout, "font")
        self.heading = read_sheet(layout, "heading")
        self.quiet = palette((PANEL, PALE, GOLD))
        self.bright = palette((PANEL, WHITE, GOLD))
        names = {"A": host.a_name, "B": host.b_name}
        names.update({"SEL": host.select_name, "START": host.start_name})
        self._names = {key + "]": name + "]" for key, name in names.items() if key != name}

    def add(self, group: Group, text: str, colours: Palette, x: int, y: int) -> TileGrid:
        """A line that is no wider than its words."""
        tiles = self.tiles(text.strip(" "))
        x += (len(text) - len(text.lstrip(" "))) * self.font.width
        grid = add_grid(group, self.font, colours, x, y, len(tiles))
        index = 0
        for tile in tiles:
            grid[index] = tile
            index += 1
        return grid

    def tiles(self, text: str) -> bytearray:
        if self._names:
            parts = [part.partition("]") for part in text.split("[")]
            text = "[".join([self._names.get(a + b, a + b) + rest for a, b, rest in parts])
        tiles = bytearray()
        shift = -_SPACE
        for code in text.encode():
            if code == _OPEN:
                shift = KEY_GLYPHS - _SPACE
            elif code == _CLOSE:
                shift = -_SPACE
            elif code == _TAB:
                tiles.extend(bytes(_TAB_STOP - len(tiles)))
            else:
                tiles.append(code + shift)
        return tiles[:COLUMNS]
