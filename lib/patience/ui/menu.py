"""What pages are made of: a plain one, and a menu, which scrolls if it must."""

from __future__ import annotations

from patience.buttons import DOWN, LEFT, RIGHT, START, UP, A, B
from patience.drawing.layout import COLUMNS, FLOATING_COLUMNS, LINES
from patience.ui.scene import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patience.ui.scene import Scene

    Action = Callable[[], None]


def row(left: str, right: str, columns: int = COLUMNS - 2) -> str:
    """A line with one text at each end."""
    return left + " " * (columns - len(left) - len(right)) + right


def clock(seconds: int) -> str:
    if seconds < 3600:
        return f"{seconds // 60}:{seconds % 60:02d}"
    return f"{seconds // 3600}h{seconds // 60 % 60:02d}"


class Page(Screen):
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.stage = scene.stage
        self.player = scene.player
        self.go = scene.shell.go

    def press(self, button: int) -> None:
        self.stage.footer.dismiss()
        if button == LEFT or button == RIGHT:
            self.across(1 if button == RIGHT else -1)
        elif button == UP or button == DOWN:
            self.down(1 if button == DOWN else -1)
        elif button == A:
            self.choose()
        elif button == B or button == START:
            self.leave(button == B)

    def across(self, step: int) -> None:
        """Right is 1, and Left -1."""

    def down(self, step: int) -> None:
        """Down is 1, and Up -1."""

    def choose(self) -> None:
        self.scene.back()

    def leave(self, cancelled: bool) -> None:
        self.scene.back(cancelled)


class Item:
    """A line of a menu. A calls `choose`; Left and Right call `change`, as A does without it."""

    def __init__(
        self, text: str, choose: Action | None = None, change: Callable[[int], None] | None = None
    ) -> None:
        self.text = text
        self.choose = choose
        self.change = change


class Menu(Page):
    repeats = 1 << UP | 1 << DOWN
    heading: str | None = ""  # None for a small menu that floats over the table
    keys = "[^_] move  [A] choose  [B] back"
    index = 0
    lines = LINES  # at most
    _first = 0

    def notes(self) -> list[str]:
        """The lines above the items."""
        return []

    def items(self) -> list[Item]:
        raise NotImplementedError

    @property
    def chosen(self) -> Item:
        return self._items[self.index]

    def place(self) -> int:
        """The chosen item and the scrolling, for `return_to` after another scene."""
        return self._first << 8 | self.index

    def return_to(self, place: int) -> None:
        self._first, self.index = place >> 8, place & 255

    def show(self) -> None:
        notes = self.notes()
        self._items = self.items()
        self._top = len(notes)
        self._indent = "" if self.heading is None else " "
        self._room = min(self.lines - (self.heading is None) - self._top, len(self._items))
        # There may be fewer items than when it last showed.
        self.index = min(self.index, len(self._items) - 1)
        self._first = min(self._first, len(self._items) - self._room)
        self.scene.panel.frame(self.heading, self._top + self._room, self.keys)
        for number, text in enumerate(notes):
            self.scene.panel.write(number, self._indent + text, self.stage.text.quiet)
        self.down(0)

    def down(self, step: int) -> None:
        panel = self.scene.panel
        items = self._items
        self.index = (self.index + step) % len(items)
        first = self._first = min(max(self._first, self.index - self._room + 1), self.index)
        last = first + self._room - 1
        for index in range(first, last + 1):
            text = self._indent + items[index].text
            if 0 < index == first or last == index < len(items) - 1:
                columns = COLUMNS if self._indent else FLOATING_COLUMNS
                text = row(text, "^" if index == first else "_", columns)
            colours = None if index == self.index else self.stage.text.bright
            panel.write(self._top + index - first, text, colours)

    def across(self, step: int) -> None:
        if change := self.chosen.change:
            change(step)
            self.show()

    def choose(self) -> None:
        if choose := self.chosen.choose:
            choose()
        else:
            self.across(1)


class Question(Menu):
    """Asked before something is lost. It opens on the answer that loses nothing."""

    def __init__(self, scene: Scene, heading: str, text: str, yes: str, action: Action) -> None:
        super().__init__(scene)
        self.heading = heading
        self._text = text
        self._yes = Item(yes, action)

    def notes(self) -> list[str]:
        return self._text.split("\n")

    def items(self) -> list[Item]:
        return [Item("No", self.scene.back), self._yes]
