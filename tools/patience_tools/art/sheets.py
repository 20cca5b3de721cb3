"""Draws every sheet at one scale. patience.ui.tiles says which tile is which."""

from PIL import Image, ImageDraw, ImageOps

from patience.rules.cards import KING, RANKS, SUITS, card_of, rank, suit
from patience.ui import colours as c
from patience.ui import tiles as t
from patience_tools.art.glyphs import letter, picture

Tiles = dict[int, Image.Image]
_RANKS = range(1, KING + 1)
_DECK = [card_of(r, s) for s in range(4) for r in _RANKS]


def _blank(size: tuple[int, int], colour: int) -> Image.Image:
    return Image.new("L", size, colour)


def _stamp(tile: Image.Image, mask: Image.Image, colour: int, x: int | None, y: int) -> Image.Image:
    """A copy of the tile with the mask printed on it; centred across if x is None."""
    tile = tile.copy()
    tile.paste(colour, ((tile.width - mask.width) // 2 if x is None else x, y), mask)
    return tile


def _card(size: tuple[int, int], fill: int, edge: int, ground: int = c.CLEAR) -> Image.Image:
    """A blank card with rounded corners, and one column of gap on its right."""
    image = _blank(size, ground)
    right, bottom = size[0] - 2, size[1] - 1
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 1, right, bottom - 1), fill)
    draw.line((1, 0, right - 1, 0), edge)
    draw.line((1, bottom, right - 1, bottom), edge)
    return image


def _slot(size: tuple[int, int]) -> Image.Image:
    image = _card(size, c.SLOT, c.SLOT)
    ImageDraw.Draw(image).rectangle((1, 1, size[0] - 3, size[1] - 2), c.CLEAR)
    return image


def _cut(image: Image.Image, size: tuple[int, int], column: int, row: int) -> Image.Image:
    width, height = size
    return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


class Artist:
    def __init__(self, large: bool) -> None:
        self.scale = 1.5 if large else 1
        self.pip = 11 if large else 7
        self.strip = (24, 15) if large else (16, 9)
        self.half = (15, 17) if large else (10, 9)
        self.big = (39, 54) if large else (26, 34)
        self.cell = (9, 15) if large else (6, 9)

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
                    mask = letter(chr(code), self.scale)
                    tiles[first + code - 32] = _stamp(
                        _blank(self.cell, 0), mask, ink, 0, self.px(1)
                    )
        return tiles

    def heading(self) -> Tiles:
        masks = [letter(chr(code), 2 if self.scale > 1 else 1.5) for code in range(32, 123)]
        return {n: _stamp(_blank(mask.size, 0), mask, 1, 0, 0) for n, mask in enumerate(masks)}

    def cards(self) -> Tiles:
        width, height = size = self.strip
        top = self.px(1)
        whole = _card((width, 2 * height), c.PAPER, c.EDGE)
        head, body = _cut(whole, size, 0, 0), _cut(whole, size, 0, 1)
        slot = _slot((width, 2 * height))
        clear = _blank(size, c.CLEAR)
        tiles = {t.BLANK: clear, t.SLOT_HEAD: _cut(slot, size, 0, 0)}
        tiles[t.SLOT_BODY] = _cut(slot, size, 0, 1)
        for card in _DECK:
            ink = c.INK + suit(card)
            slim = rank(card) == 10 and self.scale == 1
            tile = _stamp(
                head, letter("slim-ten", 1) if slim else self.rank(rank(card)), ink, 1, top
            )
            pip = self.symbol(SUITS[suit(card)])
            tiles[card] = _stamp(tile, pip, ink, width - 2 - self.pip, top)
        for number, name in enumerate(SUITS):
            for kind, emblem in ((t.BODY, name), (t.COURT_BODY, "crown")):
                mask = self.symbol(emblem)
                x = (width - 1 - self.pip) // 2
                tiles[card_of(kind, number)] = _stamp(body, mask, c.INK + number, x, top - 1)
            tiles[t.HOME + number] = _stamp(clear, self.symbol(name), c.SLOT, None, top)
        tiles[t.FOLD] = self._folded(head, (c.INK + 2, c.INK + 1))
        tiles[t.OLDER] = self._older(_cut(_card((width, 2 * height), c.DIM, c.EDGE), size, 0, 0))
        back = _cut(_card((width, 2 * height), c.BACK, c.BACK_LINE), size, 0, 0)
        for x in (1, width - 3):
            ImageDraw.Draw(back).point([(x, y) for y in range(2, height, 2)], c.BACK_LINE)
        for count in range(1, 10):
            digit = letter(str(count), self.scale)
            tiles[t.BACKS + count] = _stamp(
                back, digit, c.WHITE, (width - 1 - digit.width) // 2, top
            )
        tiles[t.ARROW] = _stamp(clear, self.symbol("arrow"), c.GOLD, None, top)
        return tiles | {t.BATTERY + bars: self._battery(bars) for bars in range(5)}

    def _folded(self, head: Image.Image, inks: tuple[int, int]) -> Image.Image:
        tile = head.copy()
        for n, y in enumerate(range(2, tile.height - 1, self.px(2))):
            ImageDraw.Draw(tile).line((2, y, tile.width - 4, y), inks[n % 2])
        return tile

    def _older(self, head: Image.Image) -> Image.Image:
        tile = _stamp(head, letter("+", self.scale), c.INK + 1, 1, self.px(1))
        return _stamp(tile, letter("_", self.scale), c.BACK, self.px(8), self.px(1))

    def _battery(self, bars: int) -> Image.Image:
        tile = _blank(self.strip, c.CLEAR)
        draw = ImageDraw.Draw(tile)
        line = c.PALE if bars else c.INK + 2
        left, top, bar = self.px(2), self.px(1), self.px(2)
        right, bottom = left + 4 * bar + 3, self.strip[1] - 1 - top
        draw.rectangle((left, top, right, bottom), outline=line)
        draw.line((right + 1, top + 2, right + 1, bottom - 2), line)
        draw.rectangle((left + 2, top + 2, left + 1 + max(1, bars * bar), bottom - 2), line)
        return tile

    def halves(self) -> Tiles:
        """Calculation's tiles: half a card wide, so that two ranks fit side by side."""
        width, height = size = self.half
        top = (height - self.pip + 1) // 2
        whole = _card((2 * width, 2 * height), c.PAPER, c.EDGE)
        foot = _blank((2 * width, height), c.CLEAR)
        foot.paste(whole.crop((0, 2 * height - height // 2, 2 * width, 2 * height)))
        slot = _slot((2 * width, height))
        tiles = {t.BLANK: _blank(size, c.CLEAR)}
        for side in (0, 1):
            tiles[t.HALF_FOOT + 16 * side] = _cut(foot, size, side, 0)
            tiles[t.HALF_SLOT + 16 * side] = _cut(slot, size, side, 0)
        for card in _DECK:
            mask = self.rank(rank(card))
            tiles[card] = _stamp(_cut(whole, size, 0, 0), mask, c.INK + suit(card), self.px(2), top)
        for number, name in enumerate(SUITS):
            right = _cut(whole, size, 1, 0)
            tiles[card_of(t.BODY, number)] = _stamp(
                right, self.symbol(name), c.INK + number, 0, top
            )

        def rung(fill: int, edge: int) -> Image.Image:
            return _cut(_card((width, 2 * height), fill, edge), size, 0, 0)

        kinds = {
            t.BURIED: (rung(c.PAPER, c.EDGE), c.INK + 1),
            t.DONE: (rung(c.DIM, c.SLOT), c.FELT),
            t.WANTED: (rung(c.SLOT, c.SLOT), c.WHITE),
            t.LATER: (_blank(size, c.PANEL), c.PALE),
        }
        for first, (ground, ink) in kinds.items():
            for number in _RANKS:
                mask = self.rank(number)
                tiles[first + number] = _stamp(ground, mask, ink, (width - mask.width) // 2, top)
        plus = letter("+", self.scale)
        tiles[t.OLDER] = _stamp(rung(c.DIM, c.EDGE), plus, c.INK + 1, self.px(2), top)
        return tiles

    def pointer(self) -> Tiles:
        height = self.px(4) + 1
        tile = _blank((2 * height - 1, height), c.CLEAR)
        corners = [(height - 1, 0), (2 * height - 2, height - 1), (0, height - 1)]
        ImageDraw.Draw(tile).polygon(corners, c.GOLD)
        return {0: tile}

    def _back(self) -> Image.Image:
        width, height = self.big
        back = _card(self.big, c.PAPER, c.PAPER)
        for x in range(2, width - 3):
            for y in range(2, height - 2):
                lattice = (x + y) % 4 == 0 or (x - y) % 4 == 0
                back.putpixel((x, y), c.BACK_LINE if lattice else c.BACK)
        return back

    def big_cards(self) -> Tiles:
        width, height = self.big
        back = self._back()
        across, down = self.cell[0] + 1, self.cell[1] // 2 + 2
        window = (
            width // 2 - across - 1,
            height // 2 - down,
            width // 2 + across - 1,
            height // 2 + down,
        )
        ImageDraw.Draw(back).rectangle(window, c.BACK, c.BACK_LINE)
        face = _card(self.big, c.PAPER, c.PAPER)
        return {t.BIG_SLOT: _slot(self.big), t.BIG_BACK: back, t.BIG_FACE: face}

    def big_ranks(self) -> Tiles:
        size = (self.px(12), self.px(16))
        masks = {number: self.rank(number, 2 * self.scale) for number in _RANKS}
        masks |= {t.BIG_SUIT + n: self._big_pip(name) for n, name in enumerate(SUITS)}
        blank = _blank(size, 0)
        return {0: blank} | {n: _stamp(blank, mask, 1, None, 0) for n, mask in masks.items()}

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
        hand = _blank((5 * step + width + 2, height + self.px(8)), c.CLEAR)
        ranks = self.big_ranks()
        cards = (0, card_of(1, 1), card_of(2, 2), card_of(3, 0), card_of(4, 3), card_of(KING, 1))
        for n, card in enumerate(cards):
            image = _card(self.big, c.PAPER, c.PAPER) if card else self._back()
            if card:
                for index, y in ((rank(card), 3), (t.BIG_SUIT + suit(card), 20)):
                    mask = ranks[index].point(lambda value: 255 * value)
                    image = _stamp(image, mask, c.INK + suit(card), self.px(4), self.px(y))
            shape = image.point(lambda value: 255 * (value != c.CLEAR))
            x, y = 1 + n * step, self.px((6, 2, 0, 0, 2, 6)[n]) + 1
            for dx, dy in ((-1, 0), (0, -1), (1, 1), (0, 1)):
                hand.paste(c.PANEL, (x + dx, y + dy), shape)
            hand.paste(image, (x, y), shape)
        return {0: hand}
