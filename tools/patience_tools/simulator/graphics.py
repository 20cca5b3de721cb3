"""Blinka's displayio and bitmaptools, made to refuse what the firmware refuses."""

import functools
import io
from array import array
from typing import Any, BinaryIO

from patience_tools.simulator.blinka import bitmaptools, displayio

_blinka: Any = displayio


def _check_range(name: str, value: int, low: int, high: int) -> None:
    if not isinstance(value, int):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    if not low <= value <= high:
        raise ValueError(f"{name} must be {low}-{high}")


def _checked(index: Any, width: int, height: int, what: str) -> tuple[int, int]:
    y, x = divmod(index, width) if isinstance(index, int) else index[::-1]
    if not (0 <= x < width and 0 <= y < height):
        raise IndexError(what + " out of bounds")
    return x, y


class _Native:
    """A type written in C has no room for new attributes, though a subclass of it has."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name[0] != "_" and type(self).__module__ == __name__ and not hasattr(type(self), name):
            raise AttributeError(f"can't set attribute '{name}'")
        object.__setattr__(self, name, value)


class Bitmap(_Native, _blinka.Bitmap):
    @property
    def bits_per_value(self) -> int:
        return self._bits_per_value

    def __getitem__(self, index: Any) -> int:
        _checked(index, self.width, self.height, "pixel coordinates")
        return super().__getitem__(index)

    def __setitem__(self, index: Any, value: int) -> None:
        _checked(index, self.width, self.height, "pixel coordinates")
        _check_range("value", value, 0, self._bitmask)
        super().__setitem__(index, value)

    def fill(self, value: int) -> None:
        _check_range("value", value, 0, self._bitmask)
        super().fill(value)


class TileGrid(_Native, _blinka.TileGrid):
    def __getitem__(self, index: Any) -> int:
        x, y = _checked(index, self._width_in_tiles, self._height_in_tiles, "Tile index")
        return self._tiles[y * self._width_in_tiles + x]

    def __setitem__(self, index: Any, value: int) -> None:
        x, y = _checked(index, self._width_in_tiles, self._height_in_tiles, "Tile index")
        _check_range("tile", value, 0, min(255, self._tiles_in_bitmap - 1))
        self._set_tile(x, y, value)


class Group(_Native, _blinka.Group):
    pass


# Blinka's fast way of drawing is only for its own Bitmap class, and not for a subclass.
_plain_test = _blinka._tilegrid._can_fill_pixels


def _can_fill_pixels(colorspace: Any, bitmap: Any, shader: Any) -> bool:
    if type(bitmap) is Bitmap and type(shader) is _blinka.Palette:
        return colorspace.depth == 16 and not shader.dither and bitmap.bits_per_value <= 8
    return _plain_test(colorspace, bitmap, shader)


_blinka._tilegrid._can_fill_pixels = _can_fill_pixels


def _check_rectangle(bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int) -> None:
    _check_range("x1", x1, 0, bitmap.width)
    _check_range("y1", y1, 0, bitmap.height)
    _check_range("x2", x2, x1, bitmap.width)
    _check_range("y2", y2, y1, bitmap.height)


def fill_region(dest_bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    _check_rectangle(dest_bitmap, x1, y1, x2, y2)
    _check_range("value", value, 0, dest_bitmap._bitmask)
    bitmaptools.fill_region(dest_bitmap, x1, y1, x2, y2, value)


def blit(dest_bitmap: Bitmap, source_bitmap: Bitmap, x: int, y: int, **options: Any) -> None:
    _check_range("x", x, 0, dest_bitmap.width)
    _check_range("y", y, 0, dest_bitmap.height)
    if source_bitmap.bits_per_value > dest_bitmap.bits_per_value:
        raise ValueError("source palette too large")
    whole = {"x1": 0, "y1": 0, "x2": source_bitmap.width, "y2": source_bitmap.height}
    _check_rectangle(source_bitmap, *(options.get(key, edge) for key, edge in whole.items()))
    bitmaptools.blit(dest_bitmap, source_bitmap, x, y, **options)


@functools.lru_cache(maxsize=64)
def _unpacked(data: bytes, width: int, height: int, depth: int, *layout: int) -> array:
    """Cached, because Blinka takes longer over a sheet of cards than the rest of a boot takes."""
    bitmap = _blinka.Bitmap(width, height, 1 << depth)
    bitmaptools.readinto(bitmap, io.BytesIO(data), *layout)
    return bitmap._data


def readinto(
    bitmap: Bitmap,
    file: BinaryIO,
    bits_per_pixel: int,
    element_size: int = 1,
    reverse_pixels_in_element: bool = False,
    swap_bytes_in_element: bool = False,
    reverse_rows: bool = False,
) -> None:
    if bits_per_pixel not in (1, 2, 4, 8, 16, 24, 32) or element_size not in (1, 2, 4):
        raise ValueError("invalid bits_per_pixel or element_size")
    row = -(-bitmap.width * bits_per_pixel // (element_size * 8)) * element_size
    data = file.read(row * bitmap.height)
    if len(data) < row * bitmap.height:
        raise EOFError
    bitmap._data[:] = _unpacked(
        data,
        bitmap.width,
        bitmap.height,
        bitmap.bits_per_value,
        bits_per_pixel,
        element_size,
        reverse_pixels_in_element,
        swap_bytes_in_element,
        reverse_rows,
    )
    bitmap.dirty()


DISPLAYIO = {"Bitmap": Bitmap, "Palette": _blinka.Palette, "TileGrid": TileGrid, "Group": Group}
BITMAPTOOLS = {"blit": blit, "fill_region": fill_region, "readinto": readinto}
