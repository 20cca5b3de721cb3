"""Fits a Hypotenuse pile of any length into the rows of a column."""

from patience.games.hypotenuse.tableau import LIKE
from patience.rules.cards import RED
from patience.ui.tiles import FOLD, OLDER

# Hiding old cards a few at a time spares the screen a redraw of the column with each new card.
_HIDE_AT_ONCE = 3


def fold(tiles: bytearray, first: int, rows: int) -> bytearray:
    """Shorten `tiles`, whose face-up cards start at `first`, to that many rows.

    Runs lose their insides, oldest first, since the two ends tell their ranks; and then the
    oldest cards go. Returns for each row how many tiles lay from there to the top.
    """
    depths = bytearray(range(len(tiles), 0, -1))
    start = first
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
        end = first + 1 + extra + -extra % _HIDE_AT_ONCE
        tiles[first:end] = bytes((OLDER,))
        depths[first + 1 : end] = b""
    return depths
