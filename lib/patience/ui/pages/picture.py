"""A picture of cards on a page.

Its words are cards such as TH, a digit for that many face-down cards, ">" for an arrow, "o" for
an empty place, "~" and "+" for the two kinds of fold, and "." for nothing.
"""

from __future__ import annotations

from patience.rules.cards import FACE_DOWN, RANK, RANKS, SUITS, card_of
from patience.ui.art import add_grid
from patience.ui.tiles import ARROW, BACKS, BLANK, BODY, FOLD, OLDER, SLOT_BODY, SLOT_HEAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.stage import Stage

_SIGNS = {".": BLANK, ">": ARROW, "o": SLOT_HEAD, "~": FOLD, "+": OLDER}


def _tile(word: str) -> int:
    if len(word) == 2:
        return card_of(RANKS.find(word[0]), SUITS.find(word[1]))
    return _SIGNS[word] if word in _SIGNS else BACKS + int(word)


def draw_picture(stage: Stage, rows: list[list[str]], line: int) -> None:
    assert stage.panel
    art = stage.art
    width = len(rows[0])
    x = (stage.width - width * art.cards[1]) // 2
    y = stage.panel.top + line * stage.panel.pitch + art.cards[2] // 3
    grid = add_grid(stage.panel.group, art.cards, art.plain, x, y, width, len(rows))
    for y, words in enumerate(rows):
        for x in range(width):
            tile = _tile(words[x]) if words else BLANK
            above = grid[x, y - 1] if y else BLANK
            if not tile and above == SLOT_HEAD:
                tile = SLOT_BODY
            elif not tile and above < FACE_DOWN and 0 < above & RANK < BODY:
                tile = above & ~RANK | BODY
            grid[x, y] = tile
