"""Packs the sheets into the files that patience.drawing.sheets reads."""

from contextlib import suppress

from PIL import Image

from patience import GAMES
from patience.drawing.layout import Layout
from patience.files import END
from patience_tools.art.glyphs import letter
from patience_tools.art.sheets import Artist, Tiles
from patience_tools.games import part


def _packed(tiles: Tiles) -> bytes:
    width, height = next(iter(tiles.values())).size
    count = max(tiles) + 1
    sheet = Image.new("L", (width * count, height))
    for index, tile in tiles.items():
        sheet.paste(tile, (index * width, 0))
    pixels = sheet.tobytes()
    bits = next(bits for bits in (1, 2, 4) if max(pixels) < 1 << bits)
    data = bytearray((width, height, count, bits))
    for y in range(height):
        row = pixels[y * sheet.width : (y + 1) * sheet.width]
        number = sum(value << x * bits for x, value in enumerate(row))
        data += number.to_bytes((len(row) * bits + 7) // 8, "little")
    return bytes(data) + END


def _crash_font() -> bytes:
    masks = [letter(chr(code), 1) for code in range(32, 127)]
    columns = bytes(
        sum(bool(mask.getpixel((x, y))) << y for y in range(8)) for mask in masks for x in range(5)
    )
    lines = "".join(f'    "{columns[at : at + 45].hex()}"\n' for at in range(0, len(columns), 45))
    return (
        '"""The font of the crash screen, which reads no data file. The art tool writes it."""'
        "\n\n# In hexadecimal, five columns of eight dots for each character from the space on.\n"
        f"COLUMNS = (\n{lines})\n"
    ).encode()


def sheet_files() -> dict[str, bytes]:
    """Every sheet, by its path in the device package."""
    files = {"crash/font.py": _crash_font()}
    for layout in (Layout(160, 128), Layout(240, 240)):
        artist = Artist(layout)
        shared = (
            artist.font,
            artist.heading,
            artist.cards,
            artist.wide,
            artist.pointer,
            artist.title,
            artist.battery,
            artist.medals,
            artist.award,
        )
        packages = {"drawing": {draw.__name__: draw() for draw in shared}}
        for game in GAMES:
            with suppress(ModuleNotFoundError):
                packages["games/" + game] = part(game, "art").sheets(artist)
        for package, sheets in packages.items():
            for name, tiles in sheets.items():
                files[f"{package}/data/{layout.folder}/{name}.bin"] = _packed(tiles)
    return files
