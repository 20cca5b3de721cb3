"""The layers of the screen: felt, a table, the panel of a page, the footer and the battery."""

from __future__ import annotations

from displayio import Group

from patience.drawing.colours import FELT
from patience.drawing.footer import Footer
from patience.drawing.layout import Layout
from patience.drawing.sheets import Art, add_block, add_grid
from patience.drawing.text import Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.boards import Device


class Stage:
    def __init__(self, device: Device) -> None:
        self._device = device
        layout = self.layout = Layout(device.display.width, device.display.height)
        self.art = Art(layout)
        self.text = Text(device, layout)
        self._root = Group()
        add_block(self._root, FELT, 0, 0, layout.width, layout.height)
        self.table = self._layer()
        self.pages = self._layer()
        self.footer = Footer(layout, self.text, self._root)
        self.battery = add_grid(self._root, self.art.cards, self.art.plain)
        self.overlay = self._layer()  # for an animation or a hint
        self.ghost = self._layer()  # for the card that a move would land
        self.changed = False
        self.repaint()

    def _layer(self) -> Group:
        layer = Group()
        self._root.append(layer)
        return layer

    def repaint(self) -> None:
        """Draw the screen once as a whole: cheaper than many large areas that overlap."""
        self._device.show(self._root)
        self.changed = True

    def refresh(self, now: int) -> None:
        if self.footer.message and self.footer.step(now) or self.changed:
            self.changed = False
            self._device.display.refresh()
