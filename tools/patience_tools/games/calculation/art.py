"""Draws Calculation's own sheets."""

from PIL import Image, ImageDraw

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
        "big-cards": _big_cards(artist),
        "big-ranks": artist.big_ranks(),
    }


def _halves(artist: Artist) -> Tiles:
    """Calculation's tiles: half a card wide, so that two ranks fit side by side."""
    width, height = size = (15, 17) if artist.scale > 1 else (10, 9)
    top = (height - artist.pip + 1) // 2
    whole = blank_card((2 * width, 2 * height), c.PAPER, c.EDGE)
    foot = blank((2 * width, height), c.CLEAR)
    foot.paste(whole.crop((0, 2 * height - height // 2, 2 * width, 2 * height)))
    slot = outline((2 * width, height))
    tiles = {BLANK: blank(size, c.CLEAR)}
    for side in (0, 1):
        tiles[t.HALF_FOOT + 16 * side] = cut(foot, size, side, 0)
        tiles[t.HALF_SLOT + 16 * side] = cut(slot, size, side, 0)
    for card in DECK:
        mask = artist.rank(rank(card))
        tiles[card] = stamp(cut(whole, size, 0, 0), mask, c.INK + suit(card), artist.px(2), top)
    for number, name in enumerate(SUITS):
        right = cut(whole, size, 1, 0)
        tiles[card_of(BODY, number)] = stamp(right, artist.symbol(name), c.INK + number, 0, top)

    def rung(fill: int, edge: int) -> Image.Image:
        return cut(blank_card((width, 2 * height), fill, edge), size, 0, 0)

    kinds = {
        t.BURIED: (rung(c.PAPER, c.EDGE), c.INK + 1),
        t.DONE: (rung(c.DIM, c.SLOT), c.FELT),
        t.WANTED: (rung(c.SLOT, c.SLOT), c.WHITE),
        t.LATER: (blank(size, c.PANEL), c.PALE),
    }
    for first, (ground, ink) in kinds.items():
        for number in ALL_RANKS:
            mask = artist.rank(number)
            tiles[first + number] = stamp(ground, mask, ink, (width - mask.width) // 2, top)
    plus = letter("+", artist.scale)
    tiles[OLDER] = stamp(rung(c.DIM, c.EDGE), plus, c.INK + 1, artist.px(2), top)
    return tiles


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
