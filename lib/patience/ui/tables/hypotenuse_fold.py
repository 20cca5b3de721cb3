"""Fits a Hypotenuse pile of any length into the rows of a column."""

from patience.rules.cards import FACE_DOWN, RED
from patience.rules.tableau import LIKE
from patience.ui.tiles import BACKS, FOLD, OLDER

# Hiding old cards a few at a time spares the screen a redraw of the column with each new card.
_HIDE_AT_ONCE = 3


def fold(cards: bytearray, rows: int) -> tuple[bytearray, bytearray]:
    """A tile for each row, and for each row how many cards lie from there to the top.

    The face-down cards are one tile with their count. If the rest is too long, runs lose their
    insides, oldest first, since the two ends tell their ranks; and then the oldest cards go.
    """
    size = len(cards)
    down = 0
    while down < size and cards[down] >= FACE_DOWN:
        down += 1
    tiles = cards[down:]
    depths = bytearray(range(size - down, 0, -1))
    if down:
        rows -= 1
    start = 0
    while len(tiles) > rows and start < len(tiles) - 3:
        end = start + 1
        while end < len(tiles) and tiles[end - 1] & LIKE == ((tiles[end] & LIKE) ^ RED) + 1:
            end += 1
        if end - start > 3:
            tiles[start + 1 : end - 1] = bytes((FOLD,))
            depths[start + 2 : end - 1] = b""
            end = start + 3
        start = end
    if len(tiles) > rows:
        extra = len(tiles) - rows
        extra += -extra % _HIDE_AT_ONCE
        tiles[: extra + 1] = bytes((OLDER,))
        depths[1 : extra + 1] = b""
    if down:
        return bytearray((BACKS + min(down, 9),)) + tiles, bytearray((size,)) + depths
    return tiles, depths
