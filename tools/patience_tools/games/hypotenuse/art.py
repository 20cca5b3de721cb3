"""Draws Hypotenuse's own sheet: the band at the top, which must not look like a row of cards."""

from PIL import ImageDraw

from patience.drawing import colours as c
from patience.games.hypotenuse import tiles as t
from patience.rules.cards import SUITS
from patience_tools.art.glyphs import letter
from patience_tools.art.sheets import ALL_RANKS, Artist, Tiles, blank, stamp


def sheets(artist: Artist) -> dict[str, Tiles]:
    width, height = size = (artist.px(10), artist.strip[1])
    top = artist.px(1)
    ground, empty, well, back = (blank(size, c.PANEL) for _ in range(4))
    box = (0, 0, width - 2, height - 1)
    ImageDraw.Draw(empty).rounded_rectangle(box, 2, outline=c.FELT)
    ImageDraw.Draw(well).rounded_rectangle(box, 2, c.SLOT)
    ImageDraw.Draw(back).rectangle((2, 0, width - 2, height - 1), c.BACK, c.BACK_LINE)
    chips = {0: empty, t.BACK: back}
    for rank in ALL_RANKS:
        mask = artist.rank(rank)
        chips[rank] = stamp(well, mask, c.WHITE, (width - 1 - mask.width) // 2, top)
    for suit, name in enumerate(SUITS):
        ink = c.INK + suit if name in "HD" else c.EDGE
        chips[t.PIPS + suit] = stamp(ground, artist.symbol(name), ink, width - 1 - artist.pip, top)
    for deals in range(6):
        chips[t.DEALS + deals] = stamp(
            ground, letter(str(deals), artist.scale), c.BACK_LINE, 0, top
        )
    return {"chips": chips}
