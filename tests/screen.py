"""Reads text and cards off the simulated screen's pixels, as a player would."""

from functools import cache
from itertools import groupby

from PIL import Image, ImageChops

from patience.drawing import colours
from patience.drawing.tiles import KEY_GLYPHS
from patience.files import END
from patience.rules.cards import card_of
from patience_tools.paths import DEVICE_PACKAGE

TRANSPOSE = Image.Transpose.TRANSPOSE
DECK = [card_of(rank, suit) for suit in range(4) for rank in range(1, 14)]


@cache
def sheet(size, name):
    """Each tile, as an image of colour indexes."""
    (path,) = DEVICE_PACKAGE.rglob(f"data/{size}/{name}.bin")
    width, height, count, bits, *data = path.read_bytes().removesuffix(END)
    stride = len(data) // height
    rows = [int.from_bytes(data[y * stride : (y + 1) * stride], "little") for y in range(height)]
    pixels = bytes(row >> x * bits & (1 << bits) - 1 for row in rows for x in range(width * count))
    whole = Image.frombytes("L", (width * count, height), pixels)
    return [whole.crop((n * width, 0, (n + 1) * width, height)) for n in range(count)]


def size_of(machine):
    return "large" if machine.size[0] >= 240 else "small"


def picture(machine):
    return Image.frombytes("RGB", machine.size, machine.pixels())


@cache
def _letters(size):
    tiles = [tile.transpose(TRANSPOSE) for tile in sheet(size, "font")[:KEY_GLYPHS]]
    return {t.point(bool).tobytes(): chr(32 + n) for n, t in reversed(list(enumerate(tiles)))}


@cache
def _letter(size, cell):
    """`cell` has its columns one after another. The top of the last is never inked."""
    ground = cell[-sheet(size, "font")[0].height]
    return _letters(size).get(bytes(value != ground for value in cell))


def _cells(size, grey, x, y):
    """The letters from there rightwards, up to the first cell that is none."""
    width, height = sheet(size, "font")[0].size
    strip = grey.crop((y, x, y + height, grey.height)).tobytes()
    text = ""
    for end in range(width * height, len(strip) + 1, width * height):
        letter = _letter(size, strip[end - width * height : end])
        if letter is None:
            break
        text += letter
    return text


def lines(machine):
    """The lines of small type, top to bottom. Arrows come out as < > ^ _, and O as 0."""
    size, (across, down) = size_of(machine), machine.size
    width, height = sheet(size, "font")[0].size
    grey = picture(machine).convert("L").transpose(TRANSPOSE)
    # Where lines start: on a page or in a note, and in the menu that floats. Then the least width.
    starts = [((across - 26 * width) // 2, 18), ((across - 16 * width - 7) // 2 + 4, 16)]
    found = []
    for y in range(down - height + 1):
        for x, columns in starts:
            text = _cells(size, grey, x, y)
            if len(text) >= columns and sum(map(str.isalnum, text)):
                found.append(" ".join(text[: 26 if len(text) > 25 else columns].split()))
                break
    return found


def footer(machine):
    return lines(machine)[-1]


def text(machine):
    return " ".join(lines(machine))


def _ink(tile, covered):
    inside = tile.crop((1, 1, tile.width - 2 - covered, tile.height))
    return inside.point(lambda colour: colours.INK <= colour < colours.INK + 4)


@cache
def _faces(size, covered):
    narrow, wide = sheet(size, "cards"), sheet(size, "wide")
    faces = {}
    for card in DECK:
        for tile in narrow[card], wide[card].crop((0, 0, *narrow[card].size)):
            faces[_ink(tile, covered).tobytes()] = card
    return _ink(narrow[0], covered).size, faces


def columns(machine, top=0, left=0, covered=0):
    """The face-up cards that can be read without colour: a list for each column, by its x.

    A neighbour may cover that many pixels at the right of a card.
    """
    (width, height), faces = _faces(size_of(machine), covered)
    red, green, _ = picture(machine).split()
    # Paper and gold are bright in both red and green, and no ink is.
    ink = ImageChops.darker(red, green).point(lambda value: value < 150)
    across, down = machine.size
    firsts = {face[: 3 * width] for face in faces}
    found = []
    for x in range(left, across - width):
        strip = ink.crop((x, 0, x + width, down)).tobytes()
        for y in range(top, down - height):
            if strip[y * width : (y + 3) * width] in firsts:
                if card := faces.get(strip[y * width : (y + height) * width]):
                    found.append((x - 1, card))
    return {x: [card for _, card in group] for x, group in groupby(found, lambda pair: pair[0])}
