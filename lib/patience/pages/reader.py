"""Pages of text and card pictures, read one at a time from a file in a game's data/.

A line that starts with "=" is the heading of a new page, and one that starts with "|" a row of a
picture. Its words are cards such as TH, a digit for that many face-down cards, ">" for an arrow,
"o" for an empty place, "~" and "+" for the two kinds of fold, "^" for the mark of a card that
can go up, and "." for nothing. A row has eight at most, to fit with the wide deck.
"""

from __future__ import annotations

from patience import GAMES
from patience.drawing.layout import LINES
from patience.drawing.sheets import add_grid, empty
from patience.drawing.tiles import ARROW, BACKS, BLANK, BODY, FOLD, GOES_UP, OLDER, SLOT_HEAD
from patience.drawing.tint import tint
from patience.drawing.view import body
from patience.files import END, open_data
from patience.games import entry
from patience.rules.cards import FACE_DOWN, RANK, RANKS, SUITS, card_of
from patience.ui.menu import Item, Menu, Page, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.scene import Scene

_SIGNS = {".": BLANK, ">": ARROW, "o": SLOT_HEAD, "~": FOLD, "+": OLDER, "^": GOES_UP}


def _tile(word: str) -> int:
    if len(word) == 2:
        return card_of(RANKS.find(word[0]), SUITS.find(word[1]))
    return _SIGNS[word] if word in _SIGNS else BACKS + int(word)


class HowToPlay(Menu):
    heading = "How to play"

    def __init__(self, scene: Scene, from_table: bool) -> None:
        super().__init__(scene)
        self._from_table = from_table
        self.index = self.player.game

    def items(self) -> list[Item]:
        rules = [Item(row(entry(name).title, "rules"), self._read) for name in GAMES]
        return rules + [self._lessons(name) for name in GAMES if entry(name).lessons]

    def _lessons(self, name: str) -> Item:
        def choose() -> None:
            from patience.pages.lessons import Lessons

            self.scene.open(Lessons(self.scene, GAMES.index(name), self._from_table))

        return Item(row(entry(name).title, "lessons"), choose)

    def _read(self) -> None:
        self.scene.open(Reader(self.scene, GAMES[self.index], "rules"))


class Reader(Page):
    def __init__(self, scene: Scene, game: str, name: str) -> None:
        super().__init__(scene)
        self._path = f"games/{game}/data/{name}.txt"
        self._page = self._pages = 1

    def show(self) -> None:
        lines = []
        self._pages = 0
        with open_data(self._path) as file:
            while (line := file.readline()).strip() != END.strip() and line:
                self._pages += line[:1] == b"="
                if self._pages == self._page:
                    lines.append(line.decode().rstrip())
        heading = lines.pop(0)[2:]
        keys = "[A] done" if self._page == self._pages else "[A] next"
        if self._pages > 1:
            keys += f"  [<>] {self._page}/{self._pages}  [B] back"
        picture = [number for number, line in enumerate(lines) if line.startswith("|")]
        text = ["" if line.startswith("|") else line for line in lines]
        self.scene.panel.show(heading, text + [""] * (LINES - len(text)), keys)
        stage, top = self.stage, self.scene.panel.top
        empty(stage.overlay)
        for number, words in enumerate(text):
            tint(stage, words, top + number * stage.layout.line_pitch)
        if picture:
            self._draw([lines[number][1:].split() for number in picture], picture[0])

    def _draw(self, rows: list[list[str]], line: int) -> None:
        art = self.stage.art
        layout = self.stage.layout
        panel = self.scene.panel
        width = len(rows[0])
        art.use_deck(art.deck_name or "cards")
        x = (layout.width - width * art.deck.width) // 2
        y = panel.top + line * layout.line_pitch + layout.row // 3
        grid = add_grid(panel.pictures, art.deck, art.on_panel(), x, y, width, len(rows))
        for y, words in enumerate(rows):
            for x in range(width):
                tile = _tile(words[x]) if words else BLANK
                above = grid[x, y - 1] if y else BLANK
                if not tile and above == SLOT_HEAD:
                    tile = body(0)
                elif not tile and above < FACE_DOWN and 0 < above & RANK < BODY:
                    tile = body(above)
                grid[x, y] = tile

    def across(self, step: int) -> None:
        if 1 <= self._page + step <= self._pages:
            self._page += step
            self.show()

    down = across

    def choose(self) -> None:
        if self._page < self._pages:
            self.across(1)
        else:
            self.scene.back()
