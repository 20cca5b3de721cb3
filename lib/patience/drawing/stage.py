"""The layers of the screen: felt, a table, a page, the footer and the battery."""

from __future__ import annotations

from displayio import Group

from patience.drawing.colours import CLEAR, FELT, INK, PALE
from patience.drawing.footer import Footer
from patience.drawing.layout import Layout
from patience.drawing.sheets import Art, add_block, add_grid, empty, palette, read_sheet
from patience.drawing.text import Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.host import Host


class Stage:
    def __init__(self, host: Host) -> None:
        self._display = host.display
        layout = self.layout = Layout(host.display.width, host.display.height)
        self.art = Art(layout)
        self.text = Text(host, layout)
        root = self._root = Group()
        add_block(root, FELT, 0, 0, layout.width, layout.footer_y)
        self.table = self._layer()
        self.marks = self._layer()  # the cursor
        self.ghost = self._layer()  # for the card that a move would land
        self.pages = self._layer()
        self.footer = Footer(layout, self.text, root)
        self.battery = add_grid(
            root, read_sheet(layout, "battery"), palette((CLEAR, PALE, INK + 2))
        )
        self.overlay = self._layer()  # for an animation or a note
        self.changed = False
        self.repaint()

    def _layer(self) -> Group:
        layer = Group()
        self._root.append(layer)
        return layer

    def clear_table(self) -> None:
        for layer in (self.table, self.marks, self.overlay, self.ghost):
            empty(layer)
        self.repaint()

    def clear_page(self) -> None:
        empty(self.pages)

    def repaint(self) -> None:
        """Draw the screen once as a whole: cheaper than many large areas that overlap."""
        self._display.root_group = None  # type: ignore[assignment]  # the stubs leave it out
        self._display.root_group = self._root
        self.changed = self.whole = True

    def flush(self) -> None:
        self._display.refresh()

    def refresh(self, now: int) -> None:
        if self.footer.message and self.footer.step(now) or self.changed:
            self.changed = False
            self._display.refresh()
            if self.whole:
                # The firmware has yet to paint over hidden layers, and would at the next press.
                self.whole = False
                self.flush()
