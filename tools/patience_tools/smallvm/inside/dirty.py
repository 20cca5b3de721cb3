"""Which rectangles a refresh repaints, by the rules of the firmware's shared-module/displayio.

An area is `(x1, y1, x2, y2)` with the far corner excluded, or None. A transform is
`(x, y, scale)`: all supported boards look unrotated to a program.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Area = tuple[int, int, int, int]
    Transform = tuple[int, int, int]


def union(first: Area | None, second: Area | None) -> Any:
    if not first or not second:
        return first or second
    return (
        min(first[0], second[0]),
        min(first[1], second[1]),
        max(first[2], second[2]),
        max(first[3], second[3]),
    )


def size(area: Area) -> int:
    return max(0, area[2] - area[0]) * max(0, area[3] - area[1])


def clip(area: Area, width: int, height: int) -> Area:
    return max(area[0], 0), max(area[1], 0), min(area[2], width), min(area[3], height)


class Source:
    """A bitmap's or a palette's changes since the last refresh."""

    def __init__(self, changed: Area | None = None) -> None:
        self.changed = changed


class Layer:
    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y
        self.hidden = False
        self.hidden_by_parent = False
        self.in_group = False
        self.transform = (0, 0, 1)


class Grid(Layer):
    def __init__(self, x: int, y: int, width: int, height: int) -> None:
        super().__init__(x, y)
        self.width = width
        self.height = height
        self.bitmap = self.palette = Source()
        self.single_tile = False
        self.flip_x = self.flip_y = self.transpose_xy = False
        self.moved = self.full_change = self.rendered_hidden = False
        self.changed: Area | None = None
        self.previous: Area | None = None

    def place(self, transform: Transform | None) -> None:
        self.in_group = transform is not None
        if transform:
            self.transform = transform
            self.moved = True

    def shift(self) -> None:
        self.moved = True

    def hide(self, hidden: bool) -> None:
        self.hidden = hidden
        self.rendered_hidden = False
        self.full_change = self.full_change or not hidden

    def hide_by_parent(self, hidden: bool) -> None:
        self.hidden_by_parent = hidden
        self.rendered_hidden = False
        self.full_change = self.full_change or not hidden

    def drawn_area(self) -> Area | None:
        return self.previous

    def _on_screen(self, area: Area) -> Area:
        x1, y1, x2, y2 = area
        if self.flip_x:
            x1, x2 = self.width - x2, self.width - x1
        if self.flip_y:
            y1, y2 = self.height - y2, self.height - y1
        if self.transpose_xy:
            x1, y1, x2, y2 = y1, x1, y2, x2
        left, top, scale = self.transform
        left += scale * self.x
        top += scale * self.y
        return left + scale * x1, top + scale * y1, left + scale * x2, top + scale * y2

    def _whole(self) -> Area:
        return self._on_screen((0, 0, self.width, self.height))

    def collect(self, areas: list[Area]) -> None:
        if self.rendered_hidden:
            return
        previous = self.previous
        if self.hidden or self.hidden_by_parent:
            self.rendered_hidden = True
            if previous:
                areas.append(previous)
        elif self.moved and previous:
            both = union(previous, self._whole())
            close = size(both) <= 2 * self.width * self.height
            areas.extend([both] if close else [previous, self._whole()])
        else:
            changed = self.bitmap.changed
            sheet_changed = changed and not self.single_tile
            changed = changed or self.changed
            if self.full_change or self.palette.changed or sheet_changed or not previous:
                areas.append(self._whole())
            elif changed:
                areas.append(self._on_screen(changed))

    def finish(self) -> None:
        if self.previous and (self.hidden or self.hidden_by_parent):
            self.previous = None
        elif self.moved or not self.previous:
            self.previous = self._whole()
        self.moved = self.full_change = False
        self.changed = self.bitmap.changed = self.palette.changed = None


class Stack(Layer):
    """A group."""

    def __init__(self, x: int, y: int, scale: int) -> None:
        super().__init__(x, y)
        self.scale = scale
        self.layers: list[Any] = []
        self.removed: Area | None = None

    def inner(self) -> Transform:
        left, top, scale = self.transform
        return left + scale * self.x, top + scale * self.y, scale * self.scale

    def place(self, transform: Transform | None) -> None:
        self.in_group = transform is not None
        if transform:
            self.transform = transform
            for layer in self.layers:
                layer.place(self.inner())

    def shift(self) -> None:
        if self.in_group:
            self.place(self.transform)

    def hide(self, hidden: bool) -> None:
        if hidden != self.hidden:
            self.hidden = hidden
            if not self.hidden_by_parent:
                for layer in self.layers:
                    layer.hide_by_parent(hidden)

    def hide_by_parent(self, hidden: bool) -> None:
        if hidden != self.hidden_by_parent:
            self.hidden_by_parent = hidden
            if not self.hidden:
                for layer in self.layers:
                    layer.hide_by_parent(hidden)

    def drawn_area(self) -> Area | None:
        area = self.removed
        for layer in self.layers:
            area = union(area, layer.drawn_area())
        return area

    def adopt(self, layer: Any) -> None:
        if layer.in_group:
            raise ValueError("Layer already in a group")
        layer.place(self.inner())
        layer.hide_by_parent(self.hidden or self.hidden_by_parent)

    def release(self, layer: Any) -> None:
        self.removed = union(self.removed, layer.drawn_area())
        layer.place(None)

    def collect(self, areas: list[Area]) -> None:
        if self.removed:
            areas.append(self.removed)
        for layer in self.layers:
            layer.collect(areas)

    def finish(self) -> None:
        self.removed = None
        for layer in self.layers:
            layer.finish()
