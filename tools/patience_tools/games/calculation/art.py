"""Draws Calculation's own sheets."""

from PIL import ImageDraw

from patience.drawing import colours as c
from patience.drawing.tiles import BLANK, BODY, OLDER
from patience.games.calculation import tiles as t
from patience.rules.cards import SUITS, card_of, rank, suit
from patience_tools.art.glyphs import letter
from patience_tools.art.sheets import (
    ALL_RANKS,
    DECK,
    Artist,
    Tiles,
    blank,
    blank_card,
    cut,
    outline,
    stamp,
)


def sheets(artist: Artist) -> dict[str, Tiles]:
    return {
        "halves": _halves(artist),
        "rungs": _rungs(artist),
        "frame": _frame(artist),
        "big-cards": _big_cards(artist),
        "big-ranks": artist.big_ranks(),
    }


def _half(artist: Artist) -> tuple[int, int]:
    return (15, 17) if artist.scale > 1 else (10, 9)


def _halves(artist: Artist) -> Tiles:
    """Calculation's tiles: half a card wide, so that two ranks fit side by side."""
    width, height = size = _half(artist)
    top = (height - artist.pip + 1) // 2
    whole = blank_card((2 * width, 2 * height), c.PAPER, c.EDGE)
    foot = blank((2 * width, height), c.CLEAR)
    foot.paste(whole.crop((0, 2 * height - height // 2, 2 * width, 2 * height)))
    tab = artist.goes_up(whole.crop((0, height, 2 * width, 2 * height)))
    slot = outline((2 * width, height))
    tiles = {BLANK: blank(size, c.CLEAR)}
    for side in (0, 1):
        tiles[t.FOOT + t.RIGHT_HALF * side] = cut(foot, size, side, 0)
        tiles[t.GOES_UP_FOOT + t.RIGHT_HALF * side] = cut(tab, size, side, 0)
        tiles[t.HALF_SLOT + t.RIGHT_HALF * side] = cut(slot, size, side, 0)
    for card in DECK:
        mask = artist.rank(rank(card))
        tiles[card] = stamp(cut(whole, size, 0, 0), mask, c.INK + suit(card), artist.px(2), top)
    for number, name in enumerate(SUITS):
        right = cut(whole, size, 1, 0)
        tiles[card_of(BODY, number)] = stamp(right, artist.symbol(name), c.INK + number, 0, top)
    buried = cut(blank_card((width, 2 * height), c.PAPER, c.EDGE), size, 0, 0)
    for number in ALL_RANKS:
        tiles[t.BURIED + number] = stamp(buried, artist.rank(number), c.INK + 1, None, top)
    tiles[OLDER] = stamp(buried, letter("+", artist.scale), c.BACK, artist.px(2), top)
    return tiles


def _rungs(artist: Artist) -> Tiles:
    """In four colours: the ground, dim, bright and blue."""
    _, height = size = artist.px(8), _half(artist)[1]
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
    width, height = artist.px(8), _half(artist)[1]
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
