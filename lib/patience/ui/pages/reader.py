"""Pages of text and card pictures, read one at a time from a file in data/.

A line that starts with "=" is the heading of a new page. One that starts with "|" is a row of a
picture, in the words of picture.py.
"""

from __future__ import annotations

from patience.buttons import DOWN, LEFT, RIGHT, UP, A
from patience.files import END, open_data
from patience.ui.menu import Menu
from patience.ui.pages.picture import draw_picture
from patience.ui.panel import LINES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App


class Page(Menu):
    repeats = 0

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self._name = name

    def show(self) -> None:
        lines = []
        self._pages = 0
        with open_data("games/" + self._name.replace("-", "/data/") + ".txt") as file:
            while (line := file.readline()).strip() != END.strip() and line:
                self._pages += line[:1] == b"="
                if self._pages == self.index + 1:
                    lines.append(line.decode().rstrip())
        heading = lines.pop(0)[2:]
        lines += [""] * (LINES - len(lines))
        footer = self.app.stage.footer
        keys = "[A] done" if self.index + 1 == self._pages else "[A] next"
        if self._pages > 1:
            keys += f"  [<>] {self.index + 1}/{self._pages}  [B] back"
        rows: list[list[str]] = []
        first = 0
        self.panel.frame(heading, LINES, keys)
        for number, text in enumerate(lines):
            if text.startswith("|"):
                rows.append(text[1:].split())
                first = number + 1 - len(rows)
                text = ""
            self.panel.write(number, footer.tiles(text), footer.bright)
        if rows:
            draw_picture(self.app.stage, rows, first)

    def press(self, button: int) -> None:
        if button == LEFT or button == UP:
            self.index = max(0, self.index - 1)
        elif button in (A, RIGHT, DOWN) and self.index + 1 < self._pages:
            self.index += 1
        else:
            super().press(LEFT if button == DOWN else button)
            return
        self.show()

    def choose(self, index: int) -> None:
        self.back()
