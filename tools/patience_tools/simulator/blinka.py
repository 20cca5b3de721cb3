"""Has Blinka's displayio compose a piece of the screen, and lend its font."""

import io
import re
import sys
from array import array
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self

from patience_tools.firmware import dirty

# Blinka imports these only to name types. The real ones probe the PC, warn on most, and on a
# Raspberry Pi want its GPIO libraries.
_HARDWARE = {"microcontroller": "Pin", "busio": "SPI I2C", "digitalio": "DigitalInOut"}
_placeholders = [name for name in _HARDWARE if name not in sys.modules]
for _name in _placeholders:
    sys.modules[_name] = ModuleType(_name)
    vars(sys.modules[_name]).update({each: type(each, (), {}) for each in _HARDWARE[_name].split()})
try:
    # isort: off
    import displayio  # first, or the others meet a circular import
    import bitmaptools
    import vectorio
    from displayio._area import Area
    from displayio._structs import ColorspaceStruct, TransformStruct
finally:
    for _name in _placeholders:
        del sys.modules[_name]
vars(displayio)["_stop_background"]()  # its thread would only look for displays to refresh

_RGB565 = ColorspaceStruct(depth=16)
Box = tuple[int, int, int, int]


@cache
def font_sheet(codes: range, width: int) -> bytes:
    """The data of a bitmap with those letters side by side. The firmware is built from this file.

    Blinka's own reader would take longer than a boot.
    """
    font = (Path(displayio.__file__).parent / "resources/ter-u12n.bdf").read_text("utf-8")
    glyphs = dict(re.findall(r"^ENCODING (\d+)\n(?:.*\n){3}BITMAP\n((?:..\n)+)", font, re.M))
    sheet = b""
    for row in zip(*(bytes.fromhex(glyphs[str(code)]) for code in codes), strict=True):
        bits = "".join(f"{byte:08b}"[:width] for byte in row)
        sheet += int(bits[::-1], 2).to_bytes(-(-len(bits) // 8), "little")
    return sheet


class Still(NamedTuple):
    """How a layer looked at one moment. A rectangle has no sheet."""

    area: Box
    colours: tuple[int, ...]
    clear: tuple[bool, ...]  # whether each is transparent
    sheet: tuple[bytes, int, int, int] | None = None  # its data, width, height and depth
    shape: Box = dirty.NOWHERE  # in tiles, and then of a tile
    tiles: bytes = b""

    @classmethod
    def of(cls, layer: dirty.Grid | dirty.Shape) -> Self:
        colours, clear = tuple(layer.pixel_shader._colours), tuple(layer.pixel_shader._clear)
        if isinstance(layer, dirty.Shape):
            its = slice(layer.color_index, layer.color_index + 1)
            return cls(layer.current, colours[its] or (0,), clear[its] or (True,))
        bitmap = layer.bitmap
        sheet = (bitmap._data, bitmap.width, bitmap.height, bitmap.bits_per_value)
        shape = (layer.width, layer.height, layer.tile_width, layer.tile_height)
        return cls(layer.area(), colours, clear, sheet, shape, bytes(layer.tiles))


@lru_cache(maxsize=64)
def _bitmap(data: bytes, width: int, height: int, depth: int) -> displayio.Bitmap:
    bitmap = displayio.Bitmap(width, height, 1 << depth)
    bitmaptools.readinto(bitmap, io.BytesIO(data), depth)
    return bitmap


@lru_cache(maxsize=512)
def _group(still: Still) -> Any:
    """Blinka's private methods, which compose without a display, have no types."""
    palette = displayio.Palette(len(still.colours))
    for index, colour in enumerate(still.colours):
        palette[index] = colour
        if still.clear[index]:
            palette.make_transparent(index)
    x1, y1, x2, y2 = still.area
    group: Any = displayio.Group(x=x1, y=y1)
    if still.sheet:
        width, height, across, down = still.shape
        sizes = {"width": width, "height": height, "tile_width": across, "tile_height": down}
        grid: Any = displayio.TileGrid(_bitmap(*still.sheet), pixel_shader=palette, **sizes)
        grid._tiles[:] = still.tiles
        group.scale = (x2 - x1) // (width * across)
        group.append(grid)
    else:
        sizes = {"x": 0, "y": 0, "width": x2 - x1, "height": y2 - y1}
        group.append(vectorio.Rectangle(pixel_shader=palette, **sizes))
    group._update_transform(TransformStruct())
    return group


@cache
def _rgb(pixel: int) -> bytes:
    red, green, blue = pixel >> 11, pixel >> 5 & 63, pixel & 31
    return bytes((red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2))


@lru_cache(maxsize=4096)
def compose(area: Box, stills: tuple[Still, ...]) -> bytes:
    """RGB bytes by rows, of layers from the back. Cached: Blinka is slow, and screens recur."""
    size = dirty.size(area)
    pixels, mask = array("H", bytes(2 * size)), array("I", bytes(4 * (size // 32 + 1)))
    for still in reversed(stills):
        if _group(still)._fill_area(_RGB565, Area(*area), mask, memoryview(pixels)):
            break
    return b"".join(map(_rgb, pixels))
