"""Loads the sheets, and makes the grids that show them."""

from __future__ import annotations

import bitmaptools
from displayio import Bitmap, Group, Palette, TileGrid
from vectorio import Rectangle

from patience.drawing.colours import CLEAR, EDGE, FELT, GOLD, INK, PANEL, PAPER, SLOT
from patience.drawing.tiles import DECK_TILES
from patience.files import open_data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from patience.drawing.layout import Layout

# In the order of colours.py. Black suits stay dark and red ones light in greyscale, also with
# four colours.
RGB = (
    0x000000, 0x11663A, 0x082C1C, 0xFCFAF0, 0xA8B0A8, 0x101018, 0x101018, 0xE8202C,
    0xE8202C, 0x2448A8, 0x6890E0, 0xFFD848, 0x2C9058, 0xFFFFFF, 0x10A848, 0x80B898,
)  # fmt: skip
_FOUR_CLUBS = 0x0828A0
_FOUR_DIAMONDS = 0xD86000
_FOUR_DIAMONDS_ON_GOLD = 0x883000
_PILE_END = 2  # the most tiles that lie below the top card's first


def palette(colours: Sequence[int]) -> Palette:
    """A palette of these colours.py indexes."""
    made = Palette(len(colours))
    for index, colour in enumerate(colours):
        made[index] = RGB[colour]
        if colour == CLEAR:
            made.make_transparent(index)
    return made


def paint(grid: TileGrid, tiles: Sequence[int]) -> None:
    """Show these tiles, then blanks. Assigning an unchanged tile would repaint it."""
    index = 0
    for tile in tiles:
        if grid[index] != tile:
            grid[index] = tile
        index += 1
    size = grid.width * grid.height
    while index < size:
        if grid[index]:
            grid[index] = 0
        index += 1


def amend(grid: TileGrid, tiles: bytearray, shown: bytearray) -> None:
    """Paint a pile over the tiles that it showed. Mostly only its end differs, which is quicker."""
    size = len(tiles)
    old = len(shown)
    index = (size if size < old else old) - _PILE_END
    if index < 0 or tiles[:index] != shown[:index]:
        index = 0
    while index < size:
        if index >= old or tiles[index] != shown[index]:
            grid[index] = tiles[index]
        index += 1
    while index < old:
        grid[index] = 0
        index += 1


def place(sprite: TileGrid, tile: int, x: int, y: int) -> None:
    if sprite[0] != tile:
        sprite[0] = tile
    sprite.x = x
    sprite.y = y
    if sprite.hidden:
        sprite.hidden = False


def hide(sprite: TileGrid | Rectangle) -> None:
    if not sprite.hidden:
        sprite.hidden = True


def empty(group: Group) -> None:
    while len(group):
        group.pop()


class Sheet:
    """A row of tiles, each of this width and height."""

    def __init__(self, bitmap: Bitmap, width: int, height: int) -> None:
        self.bitmap = bitmap
        self.width = width
        self.height = height


def read_sheet(
    layout: Layout, name: str, package: str = "drawing", into: Bitmap | None = None
) -> Sheet:
    with open_data(f"{package}/data/{layout.folder}/{name}.bin") as file:
        width, height, count, bits = file.read(4)
        bitmap = into or Bitmap(width * count, height, 1 << bits)
        bitmaptools.readinto(bitmap, file, bits)
    return Sheet(bitmap, width, height)


def add_grid(
    group: Group,
    sheet: Sheet,
    colours: Palette,
    x: int = 0,
    y: int = 0,
    width: int = 1,
    height: int = 1,
) -> TileGrid:
    grid = TileGrid(
        sheet.bitmap, pixel_shader=colours, width=width, height=height,
        tile_width=sheet.width, tile_height=sheet.height, x=x, y=y,
    )  # fmt: skip
    group.append(grid)
    return grid


def add_block(group: Group, colour: int, x: int, y: int, width: int, height: int) -> Rectangle:
    """Take it out of its own group to remove it: removing the group leaves it on the screen."""
    block = Rectangle(pixel_shader=palette((colour,)), width=width, height=height, x=x, y=y)
    group.append(block)
    return block


def add_outline(group: Group, colour: int, x: int, y: int, width: int, height: int) -> None:
    ink = palette((colour,))
    for edge in (0, 1):
        group.append(
            Rectangle(pixel_shader=ink, width=width, height=1, x=x, y=y + edge * (height - 1))
        )
        group.append(
            Rectangle(pixel_shader=ink, width=1, height=height, x=x + edge * (width - 1), y=y)
        )


class Art:
    """The deck and its palettes. These are opaque, with felt for a ground, which draws faster."""

    deck: Sheet

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        # Every deck is read into this, since a heap that has been played in has no gap so long.
        self._bitmap = Bitmap(layout.card_width * DECK_TILES, layout.row, len(RGB))
        self.deck_name = ""
        colours = list(range(len(RGB)))
        colours[CLEAR] = FELT
        self.plain = palette(colours)
        colours[PAPER] = colours[EDGE] = colours[SLOT] = GOLD
        self.gold = palette(colours)

    def use_deck(self, name: str) -> None:
        """Call it with the table cleared."""
        if name != self.deck_name:
            self.deck_name = ""
            self.deck = read_sheet(self._layout, name, into=self._bitmap)
            self.deck_name = name

    def on_panel(self) -> Palette:
        colours = Palette(len(RGB))
        for index in range(len(RGB)):
            colours[index] = self.plain[index or PANEL] or 0
        return colours

    def set_deck(self, four_colours: int) -> None:
        self.plain[INK] = self.gold[INK] = _FOUR_CLUBS if four_colours else RGB[INK]
        self.plain[INK + 3] = _FOUR_DIAMONDS if four_colours else RGB[INK + 3]
        self.gold[INK + 3] = _FOUR_DIAMONDS_ON_GOLD if four_colours else RGB[INK + 3]
