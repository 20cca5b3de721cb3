"""The classes of `displayio` and `vectorio`, which refuse what the firmware refuses.

What the firmware keeps of a layer is in `_native`, where a subclass's properties cannot hide it.
"""

from __future__ import annotations

from patience_tools.firmware import dirty

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Index = int | tuple[int, int]

# CircuitPython 9 refuses a larger tile number, and 10 draws the wrong tile for one.
_LAST_TILE = 255
_SHORT = 32767


def within(value: object, low: int, high: int, name: str, error: type = ValueError) -> int:
    if not isinstance(value, int):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    if not low <= value <= high:
        raise error(f"{name} must be {low}-{high}")
    return value


def _short(value: object) -> int:
    return within(value, -_SHORT - 1, _SHORT, "coordinate")


def _scale(value: object) -> int:
    return within(value, 1, _SHORT, "scale")


def _palette(value: object) -> Palette:
    if type(value) is not Palette:
        raise TypeError("unsupported pixel_shader type")
    return value


def _cell(index: Index, width: int, height: int) -> int:
    if isinstance(index, tuple):
        x = within(index[0], 0, width - 1, "x", IndexError)
        return x + width * within(index[1], 0, height - 1, "y", IndexError)
    return within(index, 0, width * height - 1, "index", IndexError)


def _item(index: int, length: int) -> int:
    return within(index, -length, length - 1, "index", IndexError) % length


def _fixed(name: str) -> Any:
    return property(lambda self: getattr(self._native, name))


def _settable(name: str, check: Callable[[Any], object]) -> Any:
    def put(self: _Layer, value: object) -> None:
        value = check(value)
        # Any other attribute costs a repaint even when it is given the value that it has.
        if name not in ("x", "y", "scale") or value != getattr(self._native, name):
            setattr(self._native, name, value)
            self._native.touch(name)

    return property(lambda self: getattr(self._native, name), put)


class _Sealed:
    """Like an object made in C, it takes no new attributes unless it is a subclass's."""

    def __setattr__(self, name: str, value: object) -> None:
        if name[0] != "_" and type(self) in _SEALED and not hasattr(type(self), name):
            raise AttributeError(f"can't set attribute '{name}'")
        object.__setattr__(self, name, value)


class Bitmap(_Sealed):
    def __init__(self, width: int, height: int, value_count: int) -> None:
        self._width = within(width, 0, _SHORT, "width")
        self._height = within(height, 0, _SHORT, "height")
        within(value_count, 1, 256, "value_count")  # deeper ones are not modelled
        self._bits = 1
        while (value_count - 1) >> self._bits:
            self._bits *= 2
        self._stride = (width * self._bits + 7) // 8
        # Packed as in our files. Immutable, so that the simulator can recognise a picture.
        self._data = bytes(self._stride * height)
        self._changed = (0, 0, width, height)

    width = property(lambda self: self._width)
    height = property(lambda self: self._height)
    bits_per_value = property(lambda self: self._bits)

    def __getitem__(self, index: Index) -> int:
        y, x = divmod(_cell(index, self._width, self._height), self._width)
        at, shift = divmod(8 * y * self._stride + x * self._bits, 8)
        return self._data[at] >> shift & (1 << self._bits) - 1

    def __setitem__(self, index: Index, value: int) -> None:
        y, x = divmod(_cell(index, self._width, self._height), self._width)
        at, shift = divmod(8 * y * self._stride + x * self._bits, 8)
        flipped = (self[index] ^ within(value, 0, (1 << self._bits) - 1, "value")) << shift
        self._data = self._data[:at] + bytes([self._data[at] ^ flipped]) + self._data[at + 1 :]
        self._changed = dirty.union(self._changed, (x, y, x + 1, y + 1))

    def fill(self, value: int) -> None:
        most = (1 << self._bits) - 1
        self._replace(bytes([within(value, 0, most, "value") * 255 // most]) * len(self._data))

    def _replace(self, data: bytes) -> None:
        self._data = data
        self._changed = (0, 0, self._width, self._height)


class Palette(_Sealed):
    def __init__(self, color_count: int) -> None:
        self._colours = [0] * within(color_count, 1, _SHORT, "color_count")
        self._clear = [False] * color_count
        self._changed = False

    def __len__(self) -> int:
        return len(self._colours)

    def __getitem__(self, index: int) -> int:
        return self._colours[_item(index, len(self._colours))]

    def __setitem__(self, index: int, colour: int) -> None:
        if within(colour, 0, 0xFFFFFF, "color", TypeError) != self[index]:
            self._colours[index] = colour
            self._changed = True

    def _make(self, index: int, clear: bool) -> None:
        self._clear[within(index, 0, len(self) - 1, "palette_index")] = clear
        self._changed = True

    def make_transparent(self, index: int) -> None:
        self._make(index, True)

    def make_opaque(self, index: int) -> None:
        self._make(index, False)


class _Layer(_Sealed):
    _native: dirty.Layer
    x = _settable("x", _short)
    y = _settable("y", _short)
    hidden = _settable("hidden", bool)


class TileGrid(_Layer):
    _native: dirty.Grid
    pixel_shader = _settable("pixel_shader", _palette)
    width = _fixed("width")
    height = _fixed("height")
    tile_width = _fixed("tile_width")
    tile_height = _fixed("tile_height")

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
        across, down = _short(tile_width) or bitmap.width, _short(tile_height) or bitmap.height
        if bitmap.width % across or bitmap.height % down:
            raise ValueError("Tile size must exactly divide bitmap size")
        shape = (_short(width), _short(height), across, down)
        self._native = dirty.Grid(_short(x), _short(y), bitmap, _palette(pixel_shader), shape)
        self._last = min(self._native.sheet_tiles - 1, _LAST_TILE)
        within(default_tile, 0, self._last, "tile")
        self._native.tiles[:] = bytes([default_tile]) * (width * height)

    @property
    def bitmap(self) -> Bitmap:
        return self._native.bitmap

    @bitmap.setter
    def bitmap(self, bitmap: Bitmap) -> None:
        if (bitmap.width, bitmap.height) != (self.bitmap.width, self.bitmap.height):
            raise ValueError("New bitmap must be same size as old bitmap")
        self._native.bitmap = bitmap
        self._native.touch("bitmap")

    def __getitem__(self, index: Index) -> int:
        grid = self._native
        return grid.tiles[_cell(index, grid.width, grid.height)]

    def __setitem__(self, index: Index, tile: int) -> None:
        grid = self._native
        at = _cell(index, grid.width, grid.height)
        grid.tiles[at] = within(tile, 0, self._last, "tile")
        x, y = at % grid.width * grid.tile_width, at // grid.width * grid.tile_height
        grid.changed = dirty.union(grid.changed, (x, y, x + grid.tile_width, y + grid.tile_height))


class Rectangle(_Layer):
    pixel_shader = _settable("pixel_shader", _palette)
    width = _settable("width", lambda value: abs(_short(value)))
    height = _settable("height", lambda value: abs(_short(value)))
    color_index = _settable("color_index", _short)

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
        sides = within(width, 1, _SHORT, "width"), within(height, 1, _SHORT, "height")
        self._native = dirty.Shape(_short(x), _short(y), _palette(pixel_shader), *sides)
        self.color_index = color_index


class Group(_Layer):
    _native: dirty.Stack
    scale = _settable("scale", _scale)

    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        self._native = dirty.Stack(_short(x), _short(y), _scale(scale))
        self._members: list[_Layer] = []

    def __len__(self) -> int:
        return len(self._members)

    def __getitem__(self, index: int) -> _Layer:
        return self._members[_item(index, len(self._members))]

    def __setitem__(self, index: int, layer: _Layer) -> None:
        index = _item(index, len(self._members))
        Group.insert(self, index, layer)
        Group.pop(self, index + 1)

    def append(self, layer: _Layer) -> None:
        Group.insert(self, len(self._members), layer)

    def insert(self, index: int, layer: _Layer) -> None:
        if not isinstance(layer, _Layer):
            raise ValueError("Layer must be a Group or TileGrid subclass")
        if index != len(self._members):
            index = _item(index, len(self._members))
        self._native.insert(index, layer._native)
        self._members.insert(index, layer)

    def index(self, layer: _Layer) -> int:
        return self._members.index(layer)

    def pop(self, i: int = -1) -> _Layer:
        self._native.pop(_item(i, len(self._members)))
        return self._members.pop(i)

    def remove(self, layer: _Layer) -> None:
        Group.pop(self, self._members.index(layer))

    __delitem__ = pop


_SEALED = (Bitmap, Palette, TileGrid, Rectangle, Group)
