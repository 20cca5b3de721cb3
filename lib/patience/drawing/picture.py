"""A picture that is too large for one gap in the heap, so it is read in bands."""

from __future__ import annotations

import bitmaptools
from displayio import Bitmap

from patience.drawing.sheets import Sheet, add_grid
from patience.files import open_data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Group, Palette

    from patience.drawing.layout import Layout

_BAND = 7  # rows


def add_picture(group: Group, layout: Layout, name: str, colours: Palette, x: int, y: int) -> None:
    """A sheet of one tile, with the middle of its top edge at `x` and `y`."""
    with open_data(f"drawing/data/{layout.folder}/{name}.bin") as file:
        width, height, _, bits = file.read(4)
        for top in range(0, height, _BAND):
            band = Bitmap(width, min(_BAND, height - top), 1 << bits)
            bitmaptools.readinto(band, file, bits)
            add_grid(group, Sheet(band, width, band.height), colours, x - width // 2, y + top)
