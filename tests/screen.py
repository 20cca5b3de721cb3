"""Reads text and cards off the simulated screen's pixels, as a player would."""

from functools import cache
from itertools import groupby

from PIL import Image, ImageChops

from patience.drawing import colours
from patience.drawing.tiles import BODY, KEY_GLYPHS
from patience.files import END
from patience.rules.cards import card_of
from patience_tools.paths import DEVICE_PACKAGE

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
    tiles = sheet(size, "font")[:KEY_GLYPHS]
    return {t.point(bool).tobytes(): chr(32 + n) for n, t in reversed(list(enumerate(tiles)))}


def lines(machine):
    """The lines of small type, top to bottom. Arrows come out as < > ^ _, and O as 0."""
    letters = _letters(size_of(machine))
    width, height = sheet(size_of(machine), "font")[0].size
    grey = picture(machine).convert("L")
    left = (grey.width - 26 * width) // 2
    found = []
    for y in range(grey.height - height + 1):
        text = ""
        for x in range(left, left + 26 * width, width):
            cell = grey.crop((x, y, x + width, y + height)).tobytes()
            letter = letters.get(bytes(value != cell[width - 1] for value in cell))
            if letter is None:
                break
            text += letter
        else:
            if any(map(str.isalnum, text)):
                found.append(" ".join(text.split()))
    return found


def footer(machine):
    return lines(machine)[-1]


def text(machine):
    return " ".join(lines(machine))


def _ink(tile):
    inside = tile.crop((1, 1, tile.width - 2, tile.height))
    return inside.point(lambda colour: colours.INK <= colour < colours.INK + 4)


@cache
def _faces(size, name):
    tiles = sheet(size, name)
    faces = {}
    for card in DECK:
        face = tiles[card]
        if name == "halves":
            face = Image.new("L", (2 * face.width, face.height))
            face.paste(tiles[card])
            face.paste(tiles[card_of(BODY, card >> 4)], (tiles[card].width, 0))
        faces[_ink(face).tobytes()] = card
    return _ink(face).size, faces


def columns(machine, name="cards", top=0, left=0):
    """The face-up cards that can be read without colour: a list for each column, by its x."""
    (width, height), faces = _faces(size_of(machine), name)
    red, green, _ = picture(machine).split()
    # Paper and gold are bright in both red and green, and no ink is.
    ink = ImageChops.darker(red, green).point(lambda value: value < 150).tobytes()
    across, down = machine.size
    firsts = {face[: 3 * width] for face in faces}
    found = []
    for x in range(left, across - width):
        strip = b"".join(ink[y * across + x : y * across + x + width] for y in range(down))
        for y in range(top, down - height):
            if strip[y * width : (y + 3) * width] in firsts:
                if card := faces.get(strip[y * width : (y + height) * width]):
                    found.append((x - 1, card))
    return {x: [card for _, card in group] for x, group in groupby(found, lambda pair: pair[0])}
