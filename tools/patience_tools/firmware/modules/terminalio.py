"""Stands in for `terminalio`. Its letters are blank until the simulator draws them."""

from __future__ import annotations

from collections import namedtuple

from displayio import Bitmap  # whichever the board's code has, so that its TileGrid takes it

WIDTH, HEIGHT = 6, 12
CODES = range(0x20, 0x7F)  # any others depend on the firmware's language

Glyph = namedtuple("Glyph", "bitmap tile_index width height dx dy shift_x shift_y")


class BuiltinFont:
    bitmap = Bitmap(WIDTH * len(CODES), HEIGHT, 2)

    def get_bounding_box(self) -> tuple[int, int]:
        return WIDTH, HEIGHT

    def get_glyph(self, codepoint: int) -> Glyph | None:
        if not CODES[0] <= codepoint <= CODES[-1]:
            return None
        return Glyph(self.bitmap, codepoint - CODES[0], WIDTH, HEIGHT, 0, 0, WIDTH, 0)


FONT = BuiltinFont()
