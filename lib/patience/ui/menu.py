"""A page of things to choose from, which scrolls if it must."""

from __future__ import annotations

from patience.buttons import DOWN, LEFT, RIGHT, START, UP, A, B
from patience.ui.footer import COLUMNS
from patience.ui.panel import LINES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App
    from patience.ui.panel import Panel


def row(left: str, right: str) -> str:
    """A line with one text at each end."""
    return left + " " * (COLUMNS - 2 - len(left) - len(right)) + right


def clock(seconds: int) -> str:
    if seconds < 3600:
        return f"{seconds // 60}:{seconds % 60:02d}"
    return f"{seconds // 3600}h{seconds // 60 % 60:02d}"


class Menu:
    repeats = 1 << UP | 1 << DOWN
    heading = ""
    keys = "[^_] move  [A] choose  [B] back"

    def __init__(self, app: App) -> None:
        self.app = app
        self.index = self._first = 0

    @property
    def panel(self) -> Panel:
        assert self.app.stage.panel
        return self.app.stage.panel

    def notes(self) -> list[str]:
        """The lines above the items."""
        return []

    def items(self) -> list[str]:
        raise NotImplementedError

    def choose(self, index: int) -> None:
        self.change(index, 1)

    def change(self, index: int, step: int) -> None:
        """Left or Right was pressed on an item."""

    def back(self) -> None:
        self.app.back()

    def show(self) -> None:
        footer = self.app.stage.footer
        notes = self.notes()
        self._items = self.items()
        self._top = len(notes)
        self._room = min(LINES - self._top, len(self._items))
        # There may be fewer items than when it last showed.
        self.index = min(self.index, len(self._items) - 1)
        self._first = min(self._first, len(self._items) - self._room)
        self.panel.frame(self.heading, self._top + self._room, self.keys)
        for number, text in enumerate(notes):
            self.panel.write(number, footer.tiles(" " + text), footer.quiet)
        self._draw()

    def _draw(self) -> None:
        footer = self.app.stage.footer
        items = self._items
        self.index %= len(items)
        first = self._first = min(max(self._first, self.index - self._room + 1), self.index)
        last = first + self._room - 1
        for index in range(first, last + 1):
            text = " " + items[index]
            if 0 < index == first or last == index < len(items) - 1:
                text = row(text, "") + (" ^" if index == first else " _")
            colours = self.panel.chosen if index == self.index else footer.bright
            self.panel.write(self._top + index - first, footer.tiles(text), colours)

    def press(self, button: int) -> None:
        self.app.stage.footer.dismiss()
        if button == UP or button == DOWN:
            self.index += 1 if button == DOWN else -1
            self._draw()
        elif button == LEFT or button == RIGHT:
            self.change(self.index, 1 if button == RIGHT else -1)
        elif button == A:
            self.choose(self.index)
        elif button == B or button == START:
            if self.app.table:
                self.app.table.wary = button == B
            self.back()
