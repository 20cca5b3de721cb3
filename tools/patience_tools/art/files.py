"""Packs the sheets into the files that patience.ui.art reads."""

from PIL import Image

from patience.files import END
from patience_tools.art.glyphs import letter
from patience_tools.art.sheets import Artist, Tiles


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
    files = {"ui/crash_font.py": _crash_font()}
    for size, artist in (("small", Artist(large=False)), ("large", Artist(large=True))):
        sheets = {
            "font": artist.font(),
            "heading": artist.heading(),
            "cards": artist.cards(),
            "pointer": artist.pointer(),
            "halves": artist.halves(),
            "big-cards": artist.big_cards(),
            "big-ranks": artist.big_ranks(),
            "title": artist.title(),
        }
        files |= {f"data/{size}/{name}.bin": _packed(tiles) for name, tiles in sheets.items()}
    return files
