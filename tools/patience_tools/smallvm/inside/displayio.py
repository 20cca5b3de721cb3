"""Stands in for `displayio`: refuses what the firmware refuses, and tracks what it would repaint.

What the firmware keeps in C is in `_native`, where a subclass's own properties cannot hide it.
"""

from __future__ import annotations

from patience_tools.smallvm.inside import dirty

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# CircuitPython 9 refuses a larger tile number, and 10 draws the wrong tile for one.
_LAST_TILE = 255


def within(value: Any, low: int, high: int, name: str, error: type = ValueError) -> int:
    if not isinstance(value, int):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    if not low <= value <= high:
        raise error(f"{name} must be {low}-{high}")
    return value


def _short(value: Any) -> int:
    return within(value, -32768, 32767, "coordinate")


def _cell(index: Any, width: int, height: int) -> tuple[int, int]:
    if isinstance(index, slice):
        raise NotImplementedError("Slices not supported")
    if isinstance(index, int):
        within(index, 0, width * height - 1, "index", IndexError)
        return index % width, index // width
    x, y = index
    return within(x, 0, width - 1, "x", IndexError), within(y, 0, height - 1, "y", IndexError)


def _item(index: Any, length: int) -> int:
    if isinstance(index, slice):
        raise NotImplementedError("Slices not supported")
    return within(index, -length, length - 1, "index", IndexError) % length


class Native:
    """Like an object made in C, it takes no new attributes unless it is a subclass's."""

    _native: Any
    _settable: tuple[str, ...] = ()

    def __setattr__(self, name: str, value: Any) -> None:
        if name[0] != "_" and name not in self._settable and type(self) in _SEALED:
            raise AttributeError(f"can't set attribute '{name}'")
        object.__setattr__(self, name, value)


class Bitmap(Native):
    def __init__(self, width: int, height: int, value_count: int) -> None:
        self._width = within(width, 0, 32767, "width")
        self._height = within(height, 0, 32767, "height")
        within(value_count, 1, 65536, "value_count")
        self._bits = 1
        while (value_count - 1) >> self._bits:
            self._bits *= 2
        self._stride = (width * self._bits + 31) // 32 * 4
        self._data = bytearray(self._stride * height)
        self._native = dirty.Source((0, 0, width, height))

    width = property(lambda self: self._width)
    height = property(lambda self: self._height)
    bits_per_value = property(lambda self: self._bits)

    def __getitem__(self, index: Any) -> int:
        x, y = _cell(index, self._width, self._height)
        at = y * self._stride + x * self._bits // 8
        word = self._data[at] | (self._data[at + 1] << 8 if self._bits == 16 else 0)
        return word >> x * self._bits % 8 & (1 << self._bits) - 1

    def __setitem__(self, index: Any, value: int) -> None:
        x, y = _cell(index, self._width, self._height)
        self._put(x, y, within(value, 0, (1 << self._bits) - 1, "value"))
        self.dirty(x, y, x + 1, y + 1)

    def _put(self, x: int, y: int, value: int) -> None:
        at = y * self._stride + x * self._bits // 8
        shift = x * self._bits % 8
        self._data[at] = (self._data[at] & ~((1 << self._bits) - 1 << shift) | value << shift) & 255
        if self._bits == 16:
            self._data[at + 1] = value >> 8

    def fill(self, value: int) -> None:
        within(value, 0, (1 << self._bits) - 1, "value")
        for y in range(self._height):
            for x in range(self._width):
                self._put(x, y, value)
        self.dirty()

    def dirty(self, x1: int = 0, y1: int = 0, x2: int = -1, y2: int = -1) -> None:
        area = (x1, y1, self._width if x2 == -1 else x2, self._height if y2 == -1 else y2)
        area = dirty.clip(area, self._width, self._height)
        self._native.changed = dirty.union(self._native.changed, area)


class Palette(Native):
    def __init__(self, color_count: int) -> None:
        self._colours = [0] * within(color_count, 1, 32767, "color_count")
        self._clear = [False] * color_count
        self._native = dirty.Source()

    def __len__(self) -> int:
        return len(self._colours)

    def __getitem__(self, index: int) -> int:
        return self._colours[_item(index, len(self))]

    def __setitem__(self, index: int, colour: Any) -> None:
        index = _item(index, len(self))
        if isinstance(colour, (tuple, list, bytes, bytearray)):
            within(len(colour), 3, 4, "color buffer length")
            colour = int.from_bytes(bytes(colour[:3]), "big")
        if within(colour, 0, 0xFFFFFF, "color", TypeError) != self._colours[index]:
            self._colours[index] = colour
            self._native.changed = True

    def _make(self, index: int, clear: bool) -> None:
        self._clear[within(index, 0, len(self) - 1, "palette_index")] = clear
        self._native.changed = True

    def make_transparent(self, index: int) -> None:
        self._make(index, True)

    def make_opaque(self, index: int) -> None:
        self._make(index, False)

    def is_transparent(self, index: int) -> bool:
        return self._clear[within(index, 0, len(self) - 1, "palette_index")]


def _shifted(name: str) -> Any:
    def put(self: Any, value: int) -> None:
        native = self._native
        if _short(value) != getattr(native, name):
            setattr(native, name, value)
            native.shift()

    return property(lambda self: getattr(self._native, name), put)


def _flipped(name: str) -> Any:
    def put(self: Any, value: bool) -> None:
        native = self._native
        if bool(value) != getattr(native, name):
            setattr(native, name, bool(value))
            if name == "transpose_xy" and native.width != native.height:
                native.shift()
            else:
                native.full_change = True

    return property(lambda self: getattr(self._native, name), put)


class _Layer(Native):
    x = _shifted("x")
    y = _shifted("y")
    hidden = property(
        lambda self: self._native.hidden, lambda self, on: self._native.hide(bool(on))
    )


class TileGrid(_Layer):
    _settable = ("x", "y", "hidden", "flip_x", "flip_y", "transpose_xy", "bitmap", "pixel_shader")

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
        if type(bitmap) is not Bitmap:
            raise TypeError("unsupported bitmap type")
        self._tile_width = _short(tile_width) or bitmap.width
        self._tile_height = _short(tile_height) or bitmap.height
        if bitmap.width % self._tile_width or bitmap.height % self._tile_height:
            raise ValueError("Tile size must exactly divide bitmap size")
        tiles = (bitmap.width // self._tile_width) * (bitmap.height // self._tile_height)
        self._last = min(tiles - 1, _LAST_TILE)
        self._width = _short(width)
        self._height = _short(height)
        self._tiles = bytearray([within(default_tile, 0, self._last, "tile")] * (width * height))
        self._native = dirty.Grid(
            _short(x), _short(y), width * self._tile_width, height * self._tile_height
        )
        self._native.single_tile = tiles == 1
        self._bitmap = bitmap
        self._set_bitmap(bitmap)
        self._set_palette(pixel_shader)

    def _set_bitmap(self, bitmap: Bitmap) -> None:
        if type(bitmap) is not Bitmap:
            raise TypeError("unsupported bitmap type")
        if (bitmap.width, bitmap.height) != (self._bitmap.width, self._bitmap.height):
            raise ValueError("New bitmap must be same size as old bitmap")
        self._bitmap = bitmap
        self._native.bitmap = bitmap._native
        self._native.full_change = True

    def _set_palette(self, palette: Palette) -> None:
        if type(palette) is not Palette:
            raise TypeError("unsupported pixel_shader type")
        self._shader = palette
        self._native.palette = palette._native
        self._native.full_change = True

    bitmap = property(lambda self: self._bitmap, _set_bitmap)
    pixel_shader = property(lambda self: self._shader, _set_palette)
    width = property(lambda self: self._width)
    height = property(lambda self: self._height)
    tile_width = property(lambda self: self._tile_width)
    tile_height = property(lambda self: self._tile_height)
    flip_x = _flipped("flip_x")
    flip_y = _flipped("flip_y")
    transpose_xy = _flipped("transpose_xy")

    def __getitem__(self, index: Any) -> int:
        x, y = _cell(index, self._width, self._height)
        return self._tiles[y * self._width + x]

    def __setitem__(self, index: Any, tile: int) -> None:
        x, y = _cell(index, self._width, self._height)
        self._tiles[y * self._width + x] = within(tile, 0, self._last, "tile")
        x *= self._tile_width
        y *= self._tile_height
        area = (x, y, x + self._tile_width, y + self._tile_height)
        self._native.changed = dirty.union(self._native.changed, area)


def _native_layer(layer: Any) -> Any:
    if not isinstance(layer, _Layer):
        raise ValueError("Layer must be a Group or TileGrid subclass")
    return layer._native


class Group(_Layer):
    _settable = ("x", "y", "hidden", "scale")
    scale = _shifted("scale")

    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        self._native = dirty.Stack(_short(x), _short(y), within(scale, 1, 32767, "scale"))
        self._members: list[Any] = []

    def __len__(self) -> int:
        return len(self._members)

    def __getitem__(self, index: int) -> Any:
        return self._members[_item(index, len(self._members))]

    def __setitem__(self, index: int, layer: Any) -> None:
        index = _item(index, len(self._members))
        Group.insert(self, index, layer)
        Group.pop(self, index + 1)

    def __delitem__(self, index: int) -> None:
        Group.pop(self, index)

    def append(self, layer: Any) -> None:
        Group.insert(self, len(self._members), layer)

    def insert(self, index: int, layer: Any) -> None:
        if index != len(self._members):
            index = _item(index, len(self._members))
        self._native.adopt(_native_layer(layer))
        self._native.layers.insert(index, layer._native)
        self._members.insert(index, layer)

    def index(self, layer: Any) -> int:
        return self._members.index(layer)

    def pop(self, i: int = -1) -> Any:
        self._native.release(self._native.layers.pop(_item(i, len(self._members))))
        return self._members.pop(i)

    def remove(self, layer: Any) -> None:
        Group.pop(self, self._members.index(layer))


def release_displays() -> None:
    pass


_SEALED = (Bitmap, Palette, TileGrid, Group)
