"""Objects that only weigh what those of `displayio` and `vectorio` do, for the benchmark.

The stand-ins in `firmware` check each use and track areas. That allocates, and costs several times
what the game does, so neither could be told apart from the game's own. These check nothing. The
sizes follow the structs in shared-module, in heap blocks of four words.
"""

from __future__ import annotations

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

_word = struct.calcsize("P")


class Bitmap:
    def __init__(self, width: int, height: int, value_count: int) -> None:
        bits = 1
        while (value_count - 1) >> bits:
            bits *= 2
        self.width = width
        self.height = height
        self.bits_per_value = bits
        # This object takes four blocks, where the firmware's takes two (three on 32 bits).
        surplus = 64 if _word == 8 else 16
        self._data = bytearray(max(0, (width * bits + 31) // 32 * 4 * height - surplus))

    def __getitem__(self, index: Any) -> int:
        return 0

    def __setitem__(self, index: Any, value: int) -> None:
        pass

    def fill(self, value: int) -> None:
        pass


class Palette:
    def __init__(self, color_count: int) -> None:
        self._size = color_count
        # Three blocks, where the firmware has one, and then its 8 bytes + 2 words for a colour.
        self._data = bytearray(max(0, color_count * (8 + 2 * _word) - 8 * _word))

    def __len__(self) -> int:
        return self._size

    __getitem__ = Bitmap.__getitem__
    __setitem__ = Bitmap.__setitem__
    make_transparent = make_opaque = Bitmap.fill


class TileGrid:
    hidden = False

    def __init__(
        self,
        bitmap: Bitmap,
        *,
        pixel_shader: Palette,
        width: int = 1,
        height: int = 1,
        tile_width: int = 0,
        tile_height: int = 0,
        default_tile: int = 0,
        x: int = 0,
        y: int = 0,
    ) -> None:
        # Six attributes make an object the size of the firmware's on a 64-bit VM.
        self.bitmap = bitmap
        self.pixel_shader = pixel_shader
        self.x = x
        self.y = y
        self._size = (
            width | (tile_width or bitmap.width) << 10 | (tile_height or bitmap.height) << 20
        )
        self._data: Any = default_tile
        if width * height > 1:
            self._data = bytearray(width * height)
            if default_tile:
                self._data[:] = bytes((default_tile,)) * (width * height)
        if _word == 4:
            self._padding = (x,)

    width = property(lambda self: self._size & 1023)
    height = property(lambda self: 1 if type(self._data) is int else len(self._data) // self.width)
    tile_width = property(lambda self: self._size >> 10 & 1023)
    tile_height = property(lambda self: self._size >> 20)

    def __getitem__(self, index: Any) -> int:
        if type(index) is tuple:
            index = index[0] + index[1] * (self._size & 1023)
        tiles = self._data
        return tiles if type(tiles) is int else tiles[index]

    def __setitem__(self, index: Any, tile: int) -> None:
        if type(index) is tuple:
            index = index[0] + index[1] * (self._size & 1023)
        if type(self._data) is int:
            self._data = tile
        else:
            self._data[index] = tile


class Rectangle:
    def __init__(
        self,
        *,
        pixel_shader: Palette,
        width: int,
        height: int,
        x: int = 0,
        y: int = 0,
        color_index: int = 0,
    ) -> None:
        # Seven attributes make five blocks, as the firmware's rectangle and its shape do.
        self.pixel_shader, self.color_index, self.hidden = pixel_shader, color_index, False
        self.x, self.y, self.width, self.height = x, y, width, height


class Group:
    hidden = False
    scale = 1

    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        self.x = x
        self.y = y
        self._data: list[Any] = []
        if scale != 1:
            self.scale = scale

    def __len__(self) -> int:
        return len(self._data)

    def __getitem__(self, index: int) -> Any:
        return self._data[index]

    def __setitem__(self, index: int, layer: Any) -> None:
        self._data[index] = layer

    def append(self, layer: Any) -> None:
        self._data.append(layer)

    def insert(self, index: int, layer: Any) -> None:
        self._data.insert(index, layer)

    def index(self, layer: Any) -> int:
        return self._data.index(layer)

    def pop(self, i: int = -1) -> Any:
        return self._data.pop(i)

    def remove(self, layer: Any) -> None:
        self._data.remove(layer)

    __delitem__ = pop


class Display:
    """A PyBadge's."""

    width = 160
    height = 128

    def refresh(self) -> bool:
        return True


def readinto(bitmap: Bitmap, file: BinaryIO, bits_per_pixel: int) -> None:
    """Stands in for that of `bitmaptools`."""
    file.seek((bitmap.width * bits_per_pixel + 7) // 8 * bitmap.height, 1)
