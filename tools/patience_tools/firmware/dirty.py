"""What the firmware keeps of each layer, and which rectangles a refresh therefore repaints.

It follows shared-module/displayio and shared-module/vectorio. An area is `(x1, y1, x2, y2)` with
the far corner excluded. A transform is `(x, y, scale)`: all our boards look unrotated to a program.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience_tools.firmware.graphics import Bitmap, Palette

    Area = tuple[int, int, int, int]
    Transform = tuple[int, int, int]

NOWHERE = (0, 0, 0, 0)
UNMOVED = (0, 0, 1)


def size(area: Area) -> int:
    x1, y1, x2, y2 = area
    return (x2 - x1) * (y2 - y1) if x2 > x1 and y2 > y1 else 0


def union(a: Area, b: Area) -> Area:
    if not (size(a) and size(b)):
        return a if size(a) else b
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def overlap(a: Area, b: Area) -> Area:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


class Layer:
    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y
        self.hidden = self.hidden_by_parent = self.in_group = False
        self.transform = UNMOVED

    def corner(self) -> Transform:
        left, top, scale = self.transform
        return left + scale * self.x, top + scale * self.y, scale

    def place(self, transform: Transform | None) -> None:
        """Its group has moved, taken it in, or with None let it go."""
        self.in_group = transform is not None
        if transform:
            self.transform = transform
            self.touch("x")

    def touch(self, name: str) -> None:
        """This attribute has been set."""

    def shown(self) -> list[Grid | Shape]:
        """The visible grids and rectangles, from the back."""
        raise NotImplementedError

    def drawn_area(self) -> Area:
        """What is repainted if a group that holds it is removed."""
        return NOWHERE

    def collect(self, areas: list[tuple[Layer, Area]]) -> None:
        """Add what it wants repainted."""

    def finish(self) -> None:
        """The refresh is over."""


class Grid(Layer):
    def __init__(
        self, x: int, y: int, bitmap: Bitmap, palette: Palette, shape: tuple[int, int, int, int]
    ) -> None:
        super().__init__(x, y)
        self.bitmap = bitmap
        self.pixel_shader = palette
        self.width, self.height, self.tile_width, self.tile_height = shape
        self.tiles = bytearray(self.width * self.height)
        self.sheet_tiles = (bitmap.width // self.tile_width) * (bitmap.height // self.tile_height)
        self.whole = (0, 0, self.width * self.tile_width, self.height * self.tile_height)
        self.moved = self.full_change = self.rendered_hidden = False
        self.changed = self.previous = NOWHERE

    def touch(self, name: str) -> None:
        if name in ("x", "y"):
            self.moved = True
        elif name in ("hidden", "hidden_by_parent"):
            self.rendered_hidden = False
            self.full_change = self.full_change or not getattr(self, name)
        else:
            self.full_change = True

    def area(self, part: Area | None = None) -> Area:
        x1, y1, x2, y2 = part or self.whole
        left, top, scale = self.corner()
        return left + scale * x1, top + scale * y1, left + scale * x2, top + scale * y2

    def shown(self) -> list[Grid | Shape]:
        return [] if self.hidden else [self]

    def drawn_area(self) -> Area:
        return self.previous

    def collect(self, areas: list[tuple[Layer, Area]]) -> None:
        if self.rendered_hidden:
            return
        drawn = self.previous is not NOWHERE
        sheet = self.bitmap._changed
        if self.hidden or self.hidden_by_parent:
            self.rendered_hidden = True
            areas.append((self, self.previous))
        elif self.moved and drawn:
            both = union(self.previous, self.area())
            close = size(both) <= 2 * size(self.whole)
            areas.extend([(self, both)] if close else [(self, self.previous), (self, self.area())])
        elif self.full_change or self.pixel_shader._changed or not drawn:
            areas.append((self, self.area()))
        elif sheet is not NOWHERE:
            areas.append((self, self.area(sheet if self.sheet_tiles == 1 else None)))
        elif self.changed is not NOWHERE:
            areas.append((self, self.area(self.changed)))

    def finish(self) -> None:
        if self.previous is not NOWHERE and (self.hidden or self.hidden_by_parent):
            self.previous = NOWHERE
        elif self.moved or self.previous is NOWHERE:
            self.previous = self.area()
        self.moved = self.full_change = self.pixel_shader._changed = False
        self.changed = self.bitmap._changed = NOWHERE


class Shape(Layer):
    """A rectangle. A group's scale moves it, but does not enlarge it.

    The firmware forgets it when a group around it is removed, so it stays on the screen.
    """

    def __init__(self, x: int, y: int, palette: Palette, width: int, height: int) -> None:
        super().__init__(x, y)
        self.pixel_shader = palette
        self.width, self.height = width, height
        self.color_index = 0
        self.touched = True
        self.current = self.area()
        self.left_behind = NOWHERE

    def place(self, transform: Transform | None) -> None:
        super().place(transform or UNMOVED)
        self.in_group = transform is not None

    def touch(self, name: str) -> None:
        self.touched = True
        if self.area() != self.current:
            self.left_behind = union(self.current, self.left_behind)
            self.current = self.area()

    def area(self) -> Area:
        x, y, scale = self.corner()
        if not scale:  # a group that has never been shown is taken for a mirrored one
            return -self.width, -self.height, 0, 0
        return x, y, x + self.width, y + self.height

    def shown(self) -> list[Grid | Shape]:
        return [] if self.hidden else [self]

    def collect(self, areas: list[tuple[Layer, Area]]) -> None:
        if self.touched or self.pixel_shader._changed:
            old, new = self.left_behind, self.current
            both = union(old, new)
            waste = size(both) - size(old) - size(new) + size(overlap(old, new))
            close = waste <= min(size(old), size(new))
            areas.extend([(self, both)] if close else [(self, old), (self, new)])

    def finish(self) -> None:
        # So a palette that only untouched rectangles use stays changed, refresh after refresh.
        if self.touched:
            self.touched = self.pixel_shader._changed = False
            self.left_behind = NOWHERE


class Stack(Layer):
    """A group."""

    def __init__(self, x: int, y: int, scale: int) -> None:
        super().__init__(x, y)
        self.scale = scale
        self.transform = (0, 0, 0)
        self.layers: list[Layer] = []
        self.removed = NOWHERE
        self._veiled = False

    def _inner(self) -> Transform:
        left, top, scale = self.corner()
        return left, top, scale * self.scale

    def touch(self, name: str) -> None:
        if name in ("hidden", "hidden_by_parent"):
            if self._veiled != (self.hidden or self.hidden_by_parent):
                self._veiled = not self._veiled
                for layer in self.layers:
                    self._veil(layer)
        elif self.in_group:
            for layer in self.layers:
                layer.place(self._inner())

    def _veil(self, layer: Layer) -> None:
        layer.hidden_by_parent = self._veiled
        layer.touch("hidden_by_parent")

    def insert(self, index: int, layer: Layer) -> None:
        if layer.in_group:
            raise ValueError("Layer already in a group")
        self.layers.insert(index, layer)
        layer.place(self._inner())
        self._veil(layer)

    def pop(self, index: int) -> None:
        layer = self.layers.pop(index)
        if isinstance(layer, Shape):
            self.removed = union(self.removed, union(layer.left_behind, layer.current))
        self.removed = union(self.removed, layer.drawn_area())
        layer.place(None)

    def shown(self) -> list[Grid | Shape]:
        return [] if self.hidden else [leaf for layer in self.layers for leaf in layer.shown()]

    def drawn_area(self) -> Area:
        area = self.removed
        for layer in self.layers:
            area = union(area, layer.drawn_area())
        return area

    def collect(self, areas: list[tuple[Layer, Area]]) -> None:
        if self.removed is not NOWHERE:
            areas.append((self, self.removed))
        for layer in self.layers:
            layer.collect(areas)

    def finish(self) -> None:
        self.removed = NOWHERE
        for layer in self.layers:
            layer.finish()
