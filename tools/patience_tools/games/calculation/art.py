"""Draws Calculation's own sheets."""

from PIL import ImageDraw

from patience.drawing import colours as c
from patience.games.calculation import tiles as t
from patience_tools.art.sheets import (
    ALL_RANKS,
    Artist,
    Tiles,
    blank,
    blank_card,
    outline,
    stamp,
)


def sheets(artist: Artist) -> dict[str, Tiles]:
    return {
        "rungs": _rungs(artist),
        "frame": _frame(artist),
        "big-cards": _big_cards(artist),
        "big-ranks": artist.big_ranks(),
    }


def _rungs(artist: Artist) -> Tiles:
    """In four colours: the ground, dim, bright and blue."""
    _, height = size = artist.px(8), artist.strip[1]
    top = (height - artist.pip + 1) // 2
    ground, lit = blank(size, 0), blank(size, 2)
    kinds = {
        t.DONE: (ground, 1),
        t.WANTED: (lit, 0),
        t.IN_STOCK: (ground, 3),
        t.IN_PILE: (ground, 2),
    }
    return {
        first + number: stamp(tile, artist.rank(number), ink, None, top)
        for first, (tile, ink) in kinds.items()
        for number in ALL_RANKS
    }


def _frame(artist: Artist) -> Tiles:
    width, height = artist.px(8), artist.strip[1]
    frame = blank((width + 4, height + 4), 0)
    ImageDraw.Draw(frame).rectangle((0, 0, width + 3, height + 3), outline=1)
    return {0: frame}


def _big_cards(artist: Artist) -> Tiles:
    width, height = artist.big
    back = artist.back()
    across, down = artist.cell[0] + 1, artist.cell[1] // 2 + 2
    window = (
        width // 2 - across - 1,
        height // 2 - down,
        width // 2 + across - 1,
        height // 2 + down,
    )
    ImageDraw.Draw(back).rectangle(window, c.BACK, c.BACK_LINE)
    face = blank_card(artist.big, c.PAPER, c.PAPER)
    return {t.BIG_SLOT: outline(artist.big), t.BIG_BACK: back, t.BIG_FACE: face}
