"""How long the firmware takes over a refresh, by what lies in each area that it repaints.

It asks the layers for each pixel from the top down, until one of them has a colour for it.
"""

from __future__ import annotations

from patience_tools.firmware.dirty import Grid, overlap, size
from patience_tools.firmware.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience_tools.firmware.dirty import Area, Shape, Stack

# Microseconds on an emulated RP2040. The first three are for a pixel in all, sending included.
EMPTY_US = 0.8
RECTANGLE_US = 3.2
GRID_US = 5.5
CLEAR_US = 4.2  # more, for each grid that it is seen through
AREA_US = 66
LAYER_US = 4.3  # in each refresh, changed or not
PASSING_US = 2.5  # for each layer, in each strip that the firmware composes
_STRIP_PIXELS = 256

_clear_shares: dict[tuple[object, ...], dict[int, float]] = {}


class PricedPanel(Panel):
    def paint(self, areas: list[Area], root: Stack) -> None:
        super().paint(areas, root)
        layers = [(layer, layer.area()) for layer in reversed(root.shown())]
        self.drawing_us += round(len(layers) * LAYER_US + sum(_price(a, layers) for a in areas))


def _price(area: Area, layers: list[tuple[Grid | Shape, Area]]) -> float:
    strips = -(-size(area) // _STRIP_PIXELS)
    cost = AREA_US + size(area) * EMPTY_US
    bare = [(area, 1.0)]  # the parts that still lack a colour, and what share of their pixels does
    for layer, box in layers:
        if not bare:
            break
        cost += strips * PASSING_US
        if not _meet(area, box):
            continue
        solid_us = (GRID_US if isinstance(layer, Grid) else RECTANGLE_US) - EMPTY_US
        for part, share in [pair for pair in bare if _meet(pair[0], box)]:
            under = overlap(part, box)
            clear = _clear_share(layer, under) if isinstance(layer, Grid) else 0
            cost += size(under) * share * (clear * CLEAR_US + (1 - clear) * solid_us)
            bare.remove((part, share))
            bare += [(rest, share) for rest in _around(part, under)]
            if clear:
                bare.append((under, share * clear))
    return cost


def _meet(a: Area, b: Area) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _around(area: Area, hole: Area) -> list[Area]:
    x1, y1, x2, y2 = area
    left, top, right, bottom = hole
    sides = (
        (x1, y1, x2, top),
        (x1, bottom, x2, y2),
        (x1, top, left, bottom),
        (right, top, x2, bottom),
    )
    return [side for side in sides if size(side)]


def _clear_share(grid: Grid, area: Area) -> float:
    """The mean over the tiles that the area touches."""
    clear = grid.pixel_shader._clear
    if True not in clear:
        return 0
    left, top, scale = grid.corner()
    width, height = scale * grid.tile_width, scale * grid.tile_height
    tiles = [
        grid.tiles[row * grid.width + column]
        for row in range((area[1] - top) // height, (area[3] - 1 - top) // height + 1)
        for column in range((area[0] - left) // width, (area[2] - 1 - left) // width + 1)
    ]
    sheet = (grid.bitmap._data, grid.tile_width, grid.tile_height, tuple(clear))
    shares = _clear_shares.setdefault(sheet, {})
    for tile in tiles:
        if tile not in shares:
            shares[tile] = _clear_share_of_tile(grid, tile)
    return sum(shares[tile] for tile in tiles) / len(tiles)


def _clear_share_of_tile(grid: Grid, tile: int) -> float:
    bitmap, width, height = grid.bitmap, grid.tile_width, grid.tile_height
    row, column = divmod(tile, bitmap.width // width)
    values = [
        bitmap[column * width + x, row * height + y] for y in range(height) for x in range(width)
    ]
    clear = grid.pixel_shader._clear
    return sum(values.count(value) for value in range(len(clear)) if clear[value]) / len(values)
