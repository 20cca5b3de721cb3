"""Draws every sheet at one scale. patience.drawing.tiles says which tile is which."""

from PIL import Image, ImageDraw, ImageOps

from patience.drawing import colours as c
from patience.drawing import tiles as t
from patience.drawing.layout import Layout
from patience.rules.cards import KING, RANKS, SUITS, card_of, rank, suit
from patience_tools.art.glyphs import letter, picture

Tiles = dict[int, Image.Image]
ALL_RANKS = range(1, KING + 1)
DECK = [card_of(r, s) for s in range(4) for r in ALL_RANKS]


def blank(size: tuple[int, int], colour: int) -> Image.Image:
    return Image.new("L", size, colour)


def stamp(tile: Image.Image, mask: Image.Image, colour: int, x: int | None, y: int) -> Image.Image:
    """A copy of the tile with the mask printed on it; centred across if x is None."""
    tile = tile.copy()
    tile.paste(colour, ((tile.width - mask.width) // 2 if x is None else x, y), mask)
    return tile


def blank_card(size: tuple[int, int], fill: int, edge: int, ground: int = c.CLEAR) -> Image.Image:
    """A blank card with rounded corners, and one column of gap on its right."""
    image = blank(size, ground)
    right, bottom = size[0] - 2, size[1] - 1
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 1, right, bottom - 1), fill)
    draw.line((1, 0, right - 1, 0), edge)
    draw.line((1, bottom, right - 1, bottom), edge)
    return image


def outline(size: tuple[int, int]) -> Image.Image:
    image = blank_card(size, c.SLOT, c.SLOT)
    ImageDraw.Draw(image).rectangle((1, 1, size[0] - 3, size[1] - 2), c.CLEAR)
    return image


def cut(image: Image.Image, size: tuple[int, int], column: int, row: int) -> Image.Image:
    width, height = size
    return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


class Artist:
    def __init__(self, layout: Layout) -> None:
        large = layout.folder == "large"
        self.scale = 1.5 if large else 1
        self.index = 2 if large else 1  # the size of a card's rank
        self.pip = 11 if large else 7
        self.strip = (layout.card_width, layout.row)
        self.big = (39, 54) if large else (26, 34)
        self.medal = (layout.letter_width * 5 // 3, layout.line_pitch)
        self.cell = (layout.letter_width, layout.letter_height)

    def px(self, pixels: int) -> int:
        return int(pixels * self.scale + 0.5)

    def rank(self, number: int, size: float = 0) -> Image.Image:
        return letter("ten" if number == 10 else RANKS[number], size or self.scale)

    def symbol(self, name: str) -> Image.Image:
        return picture(f"{name}{self.pip}")

    def font(self) -> Tiles:
        tiles = {}
        for code in range(32, 127):
            for ink, first in ((1, 0), (2, t.KEY_GLYPHS)):
                if ink == 1 or code < 96:
                    mask = letter("slim-ten" if chr(code) == "$" else chr(code), self.scale)
                    if self.scale > 1 and chr(code) in "{|}~":
                        mask = ImageOps.expand(picture(SUITS[code - ord("{")] + "7"), (1, 2))
                    tiles[first + code - 32] = stamp(blank(self.cell, 0), mask, ink, 0, self.px(1))
        return tiles

    def heading(self) -> Tiles:
        masks = [letter(chr(code), 2 if self.scale > 1 else 1.5) for code in range(32, 123)]
        ground = blank((masks[0].width + 1, masks[0].height), 0)
        return {n: stamp(ground, mask, 1, 0, 0) for n, mask in enumerate(masks)}

    def wide(self) -> Tiles:
        """For eight columns or fewer. It has a stock and empty foundations too."""
        width, height = size = self.strip[0] * 5 // 4, self.strip[1]
        tiles = self.cards(width)
        for tile in tiles.values():  # an edge, which parts the cards of a fan
            for y in range(height):
                if tile.getpixel((0, y)) == c.PAPER:
                    tile.putpixel((0, y), c.EDGE)
        back = blank_card((width, 2 * height), c.PAPER, c.PAPER)
        ImageDraw.Draw(back).rectangle((1, 1, width - 3, 2 * height - 2), c.BACK)
        tiles[t.BACK_HEAD], tiles[t.BACK_BODY] = cut(back, size, 0, 0), cut(back, size, 0, 1)
        x = (width - 1 - self.pip) // 2
        for number, name in enumerate(SUITS):
            tiles[t.HOMES + number] = stamp(tiles[t.SLOT_BODY], self.symbol(name), c.PALE, x, 0)
        return tiles

    def cards(self, width: int = 0) -> Tiles:
        width, height = size = width or self.strip[0], self.strip[1]
        top, middle = self.px(1), (height - self.pip + 1) // 2
        gap = 1 if width == self.strip[0] or self.scale == 1 else -2
        whole = blank_card((width, 2 * height), c.PAPER, c.EDGE)
        head, body = cut(whole, size, 0, 0), cut(whole, size, 0, 1)
        slot = outline((width, 2 * height))
        clear = blank(size, c.CLEAR)
        tiles = {t.BLANK: clear, t.SLOT_HEAD: cut(slot, size, 0, 0)}
        tiles[t.SLOT_BODY] = cut(slot, size, 0, 1)
        for card in DECK:
            ink = c.INK + suit(card)
            name = "slim-ten" if rank(card) == 10 else RANKS[rank(card)]
            tile = stamp(head, letter(name, self.index), ink, 1, top)
            pip = self.symbol(SUITS[suit(card)])
            tiles[card] = stamp(tile, pip, ink, self.strip[0] - 1 - self.pip - gap, middle)
        x = (width - 1 - self.pip) // 2
        for number, name in enumerate(SUITS):
            ink = c.INK + number
            tiles[card_of(t.BODY, number)] = stamp(body, self.symbol(name), ink, x, top - 1)
            for court, emblem in enumerate(("sword", "tulip", "crown")):
                tiles[t.COURTS + 4 * court + number] = stamp(
                    body, self.symbol(emblem), ink, x, top - 1
                )
        tiles[t.GOES_UP] = self.goes_up(body)
        tiles[t.FOLD] = self._folded(head, (c.INK + 2, c.INK + 1))
        tiles[t.OLDER] = self._older(
            cut(blank_card((width, 2 * height), c.EDGE, c.EDGE), size, 0, 0)
        )
        back = cut(blank_card((width, 2 * height), c.BACK, c.BACK_LINE), size, 0, 0)
        # Dots, since a digit would look like the pile's number.
        dot, step = self.px(2), self.px(3) - (self.scale > 1)
        for count in range(1, 10):
            tile = tiles[t.BACKS + count] = back.copy()
            for n in range(count):
                left = (width - 1 - 2 * step - dot) // 2 + n % 3 * step
                y = top + 1 + n // 3 * (step - (self.scale == 1))
                ImageDraw.Draw(tile).rectangle((left, y, left + dot - 1, y + dot - 2), c.WHITE)
        tiles[t.ARROW] = stamp(clear, self.symbol("arrow"), c.GOLD, None, top)
        tiles[t.DECK_TILES * self.strip[0] // width - 1] = clear  # all decks have one length
        return tiles

    def goes_up(self, foot: Image.Image) -> Image.Image:
        """The lower end of a card, as a tab with an arrow."""
        tab = foot.point(lambda colour: colour and c.UP)
        arrow = self.symbol("arrow").transpose(Image.Transpose.ROTATE_90)
        return stamp(tab, arrow, c.WHITE, (foot.width - 1 - arrow.width) // 2, self.px(1))

    def _folded(self, head: Image.Image, inks: tuple[int, int]) -> Image.Image:
        tile = head.copy()
        for n, y in enumerate(range(2, tile.height - 1, self.px(2))):
            ImageDraw.Draw(tile).line((2, y, tile.width - 4, y), inks[n % 2])
        return tile

    def _older(self, head: Image.Image) -> Image.Image:
        tile = stamp(head, letter("+", self.scale), c.INK + 1, 1, self.px(1))
        return stamp(tile, letter("_", self.scale), c.BACK, self.px(8), self.px(1))

    def battery(self) -> Tiles:
        return {0: blank(self.strip, 0)} | {1 + bars: self._battery(bars) for bars in range(5)}

    def _battery(self, bars: int) -> Image.Image:
        tile = blank(self.strip, c.CLEAR)
        draw = ImageDraw.Draw(tile)
        line = 1 if bars else 2
        left, top, bar = self.px(2), (self.strip[1] - self.px(7)) // 2, self.px(2)
        right, bottom = left + 4 * bar + 3, self.strip[1] - 1 - top
        draw.rectangle((left, top, right, bottom), outline=line)
        draw.line((right + 1, top + 2, right + 1, bottom - 2), line)
        draw.rectangle((left + 2, top + 2, left + 1 + max(1, bars * bar), bottom - 2), line)
        return tile

    def medals(self) -> Tiles:
        """In the challenges' colours. For greyscale, bronze is small and silver has a hole."""
        width, height = self.medal
        tiles = {}
        for kind, ink in enumerate((6, 2, 3, 4, 1)):
            tile = tiles[kind] = blank((width, height), 0)
            draw, won = ImageDraw.Draw(tile), 0 < kind < t.LOCKED
            size = self.px(5 if kind == 1 else 6) + 2 * (self.scale > 1)
            x, y = (width - size) // 2, height - size - 1
            for end in (x, x + size - 1):
                draw.line((end, 1, width // 2 - (end == x), y), 7 if won else ink, self.px(1))
            draw.ellipse((x, y, x + size - 1, y + size - 1), ink * won, ink)
            if kind == 2:
                draw.rectangle((width // 2 - 1, y + size // 2 - 1, width // 2, y + size // 2), 0)
            chosen = tiles[t.CHOSEN_MEDAL + kind] = tile.copy()
            ImageDraw.Draw(chosen).rectangle((0, 0, width - 1, height - 1), outline=5)
        return tiles

    def award(self) -> Tiles:
        """One large medal on its ribbon: clear, shade, metal, shine, and the ribbon's two."""
        size, height = self.px(32), 5 * self.medal[1] - 2  # the room above a win's figures
        picture = blank((size, height), 0)
        draw = ImageDraw.Draw(picture)
        y, band = height - size, size // 3
        for x, ink in ((0, 4), (size - 1 - band, 5)):
            foot = (size - band) // 2
            draw.polygon([(x, 0), (x + band, 0), (foot + band, y + 4), (foot, y + 4)], ink, 1)
        for inset, outline_ink in ((0, 1), (self.px(3), 3)):
            draw.ellipse((inset, y + inset, size - 1 - inset, height - 1 - inset), 2, outline_ink)
        spade = self.symbol("S").resize((2 * self.pip,) * 2)
        return {0: stamp(picture, spade, 1, None, y + size // 2 - self.pip)}

    def pointer(self) -> Tiles:
        height = self.px(4)
        tile = blank((2 * height - 1, height), c.CLEAR)
        corners = [(height - 1, 0), (2 * height - 2, height - 1), (0, height - 1)]
        ImageDraw.Draw(tile).polygon(corners, 1)
        return {0: tile}

    def back(self) -> Image.Image:
        width, height = self.big
        back = blank_card(self.big, c.PAPER, c.PAPER)
        for x in range(2, width - 3):
            for y in range(2, height - 2):
                lattice = (x + y) % 4 == 0 or (x - y) % 4 == 0
                back.putpixel((x, y), c.BACK_LINE if lattice else c.BACK)
        return back

    def big_ranks(self) -> Tiles:
        size = (self.px(12), self.px(14) + 1)
        masks = {number: self.rank(number, 2 * self.scale) for number in ALL_RANKS}
        masks |= {t.BIG_SUIT + n: self._big_pip(name) for n, name in enumerate(SUITS)}
        ground = blank(size, 0)
        arrow = self._big_pip("arrow").transpose(Image.Transpose.ROTATE_90)
        tiles = {0: ground, t.BIG_ARROW: stamp(ground, arrow, 2, None, 0)}
        return tiles | {n: stamp(ground, mask, 1, None, 0) for n, mask in masks.items()}

    def _big_pip(self, name: str) -> Image.Image:
        pip = picture(f"{name}11")
        if self.scale == 1:
            return pip
        shades = pip.convert("L").point(lambda value: 255 * bool(value))
        framed = ImageOps.expand(shades, 2).resize((23, 23), Image.Resampling.BILINEAR)
        return framed.crop((3, 3, 20, 20)).point(lambda value: 255 * (value > 120), "1")

    def title(self) -> Tiles:
        """A hand of cards: the four that start Calculation, and a king."""
        width, height = self.big
        step = self.px(21)
        hand = blank((5 * step + width + 2, height + self.px(8)), c.CLEAR)
        ranks = self.big_ranks()
        cards = (0, card_of(1, 1), card_of(2, 2), card_of(3, 0), card_of(4, 3), card_of(KING, 1))
        for n, card in enumerate(cards):
            image = blank_card(self.big, c.PAPER, c.PAPER) if card else self.back()
            if card:
                for index, y in ((rank(card), 3), (t.BIG_SUIT + suit(card), 20)):
                    mask = ranks[index].point(lambda value: 255 * value)
                    image = stamp(image, mask, c.INK + suit(card), self.px(4), self.px(y))
            shape = image.point(lambda value: 255 * (value != c.CLEAR))
            x, y = 1 + n * step, self.px((6, 2, 0, 0, 2, 6)[n]) + 1
            for dx, dy in ((-1, 0), (0, -1), (1, 1), (0, 1)):
                hand.paste(c.PANEL, (x + dx, y + dy), shape)
            hand.paste(image, (x, y), shape)
        return {0: hand}
