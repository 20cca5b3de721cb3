"""Packs the sheets into the files that patience.ui.art reads."""

from PIL import Image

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
    return bytes(data)


def sheet_files() -> dict[str, bytes]:
    """Every sheet, by its name in the data folder."""
    files: dict[str, bytes] = {}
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
        files |= {f"{size}/{name}.bin": _packed(tiles) for name, tiles in sheets.items()}
    return files
