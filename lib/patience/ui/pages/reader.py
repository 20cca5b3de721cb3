"""Pages of text and card pictures, read one at a time from a file in data/.

A line that starts with "=" is the heading of a new page. One that starts with "|" is a row of a
picture: cards such as TH, a digit for that many face-down cards, ">" for an arrow, "o" for an
empty place, "~" and "+" for the two kinds of fold, and "." for nothing.
"""

from __future__ import annotations

from patience import open_data
from patience.buttons import DOWN, LEFT, RIGHT, UP, A
from patience.rules.cards import FACE_DOWN, RANK, RANKS, SUITS, card_of
from patience.ui.art import add_grid
from patience.ui.menu import Menu
from patience.ui.panel import LINES
from patience.ui.tiles import ARROW, BACKS, BLANK, BODY, FOLD, OLDER, SLOT_BODY, SLOT_HEAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App

_SIGNS = {".": BLANK, ">": ARROW, "o": SLOT_HEAD, "~": FOLD, "+": OLDER}


def _tile(word: str) -> int:
    if len(word) == 2:
        return card_of(RANKS.find(word[0]), SUITS.find(word[1]))
    return _SIGNS[word] if word in _SIGNS else BACKS + int(word)


class Page(Menu):
    repeats = 0

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self._name = name

    def show(self) -> None:
        lines = []
        self._pages = 0
        with open_data(self._name + ".txt") as file:
            while line := file.readline():
                self._pages += line[:1] == b"="
                if self._pages == self.index + 1:
                    lines.append(line.decode().rstrip())
        heading = lines.pop(0)[2:]
        lines += [""] * (LINES - len(lines))
        footer = self.app.stage.footer
        keys = "[A] done" if self.index + 1 == self._pages else "[A] next"
        if self._pages > 1:
            keys += f"  [<>] {self.index + 1}/{self._pages}  [B] back"
        self.panel.show(
            heading, [footer.tiles("" if line[:1] == "|" else line) for line in lines], keys
        )
        rows = [line[1:].split() for line in lines if line[:1] == "|"]
        if rows:
            self._picture(rows, [line[:1] for line in lines].index("|"))

    def _picture(self, rows: list[list[str]], line: int) -> None:
        stage = self.app.stage
        art = stage.art
        width = len(rows[0])
        x = (stage.width - width * art.cards[1]) // 2
        y = self.panel.top + line * self.panel.pitch + 1
        grid = add_grid(self.panel.group, art.cards, art.plain, x, y, width, len(rows))
        for y, words in enumerate(rows):
            for x in range(width):
                tile = _tile(words[x]) if words else BLANK
                above = grid[x, y - 1] if y else BLANK
                if not tile and above == SLOT_HEAD:
                    tile = SLOT_BODY
                elif not tile and above < FACE_DOWN and 0 < above & RANK < BODY:
                    tile = above & ~RANK | BODY
                grid[x, y] = tile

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
