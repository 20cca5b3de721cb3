"""The layers of the screen: felt, a table, the panel of a page, the footer and the battery."""

from __future__ import annotations

from displayio import Group

from patience import load
from patience.ui.art import Art, add_grid, empty
from patience.ui.colours import FELT
from patience.ui.footer import Footer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.boards import Device
    from patience.ui.panel import Panel
    from patience.ui.view import View


class Stage:
    def __init__(self, device: Device) -> None:
        self._display = device.display
        self.width: int = device.display.width
        self.height: int = device.display.height
        self.art = Art(self.width, self.height)
        self._root = Group()
        self.art.add_block(self._root, FELT, 0, 0, self.width, self.height)
        self._table = self._layer()
        self.backdrop = self._layer()
        self._pages = self._layer()
        self.footer = Footer(device, self.art, self._root)
        self.battery = add_grid(self._root, self.art.cards, self.art.plain)
        self.overlay = self._layer()
        self._ghost = self._layer()
        self.panel: Panel | None = None
        self._view: View | None = None
        self.changed = False
        self.repaint()

    def _layer(self) -> Group:
        layer = Group()
        self._root.append(layer)
        return layer

    def show_table(self, view: View | None) -> None:
        self._view = view
        empty(self._table)
        empty(self._ghost)
        if view:
            self._table.append(view.group)
            self._ghost.append(view.ghost)
        self.close_panel()

    def open_panel(self) -> None:
        panel = self.panel = load("ui.panel").Panel(self)
        self._pages.append(panel.group)

    def close_panel(self) -> None:
        self.panel = None
        empty(self._pages)
        if self._view:
            self.battery.x, self.battery.y = self._view.battery_at
        self.clear_overlay()
        self.repaint()

    def clear_overlay(self) -> None:
        """Remove what an animation or a hint has put above everything else."""
        empty(self.overlay)

    def repaint(self) -> None:
        """Draw the screen once as a whole: cheaper than many large areas that overlap."""
        self._display.root_group = None
        self._display.root_group = self._root
        self.changed = True

    def refresh(self, now: int) -> None:
        if self.footer.message and self.footer.step(now) or self.changed:
            self.changed = False
            self._display.refresh()
