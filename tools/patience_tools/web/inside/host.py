"""The page as the game's host. The page fills `events`, and takes what the game leaves here."""

from __future__ import annotations

from uctypes import addressof

from patience.buttons import NO_EVENT
from patience.host import WRAP, Host
from patience_tools.firmware import dirty
from patience_tools.web.inside.slots import Kept

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Display:
    width, height = 160, 128
    root_group: Any = None
    changed = False

    def refresh(self) -> None:
        self.changed = True

    def layers(self) -> list[Any]:
        """From the back, as screen.js takes them. Python would need 30 ms or more to paint them."""
        self.changed = False
        root = self.root_group._native
        if not root.in_group:
            root.place(dirty.UNMOVED)
        return [_described(layer) for layer in root.shown()]


def _described(layer: Any) -> list[Any]:
    palette = layer.pixel_shader
    head = [layer.area(), palette._colours, palette._clear]
    if isinstance(layer, dirty.Shape):
        return head + [layer.color_index]
    bitmap = layer.bitmap
    grid = addressof(layer.tiles), layer.width, layer.tile_width, layer.tile_height
    return head + [0, grid, (addressof(bitmap._data), bitmap._width, bitmap._bits, bitmap._stride)]


class Page(Host):
    backlit = False
    display: Any

    def __init__(self) -> None:
        self.display = Display()
        self.kept = Kept()
        self.events: list[int] = []
        self.clock = self.hertz = 0
        self.now = lambda: self.clock & WRAP

    def event(self) -> int:
        return self.events.pop(0) if self.events else NO_EVENT

    def saves(self) -> Kept:
        return self.kept

    def tone(self, hertz: int) -> int:
        self.hertz = hertz
        return 0
