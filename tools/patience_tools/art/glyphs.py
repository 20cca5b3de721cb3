"""The pictures of glyphs.txt as masks, and larger letters drawn along the same strokes."""

from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw

# Where the columns and rows of a 5x8 letter fall at each size, and the pen's width and height.
_SIZES = {
    1: ((0, 1, 2, 3, 4, 5), (0, 1, 2, 3, 4, 5, 6, 7), (1, 1)),
    1.5: ((0, 1, 3, 5, 6, 7), (0, 1, 3, 5, 7, 9, 10, 12), (2, 1)),
    2: ((0, 2, 4, 6, 8, 10), (0, 2, 4, 6, 8, 10, 12, 14), (2, 2)),
    3: ((0, 3, 6, 9, 12, 15), (0, 3, 6, 9, 12, 15, 18, 21), (3, 3)),
}
_SOLID = "@<>{|}*.,:;"  # shapes, not strokes


@cache
def _pictures() -> dict[str, list[str]]:
    pictures: dict[str, list[str]] = {}
    for block in Path(__file__).with_suffix(".txt").read_text().split("\n\n: ")[1:]:
        names, *rows = (line.split() for line in block.splitlines())
        pictures |= {name: [row[n] for row in rows] for n, name in enumerate(names)}
    return pictures


def _dots(name: str) -> set[tuple[int, int]]:
    rows = _pictures().get(name, [])
    return {(x, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#"}


def picture(name: str) -> Image.Image:
    rows = _pictures()[name]
    mask = Image.new("1", (len(rows[0]), len(rows)))
    ImageDraw.Draw(mask).point(list(_dots(name)), 1)
    return mask


def letter(name: str, size: float) -> Image.Image:
    """A letter of the font, blank if there is none, at one of the sizes above."""
    columns, rows, (pen_width, pen_height) = _SIZES[size]
    width = columns[4] + pen_width
    if name == "ten":
        columns = (0, 0, 3, 4, 6, 7) if size == 1.5 else columns
        width = columns[5] + pen_width
    path = Image.new("1", (width, rows[7] + pen_height))
    draw = ImageDraw.Draw(path)
    dots = _dots(name)
    if size > 1 and name in ("^", "_"):  # a filled head would blur, so only its outline is kept
        dots -= {(1, 2), (3, 2), (1, 4), (3, 4)}
        dots -= {(2, 1), (2, 5)}
        draw.line((columns[2], 0, columns[2], rows[6]), 1)
    for x, y in dots:
        draw.point((columns[x], rows[y]), 1)
        for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1)):
            cuts_corner = dx and dy and {(x + dx, y), (x, y + dy)} & dots
            if (x + dx, y + dy) in dots and (name in _SOLID or not cuts_corner):
                draw.line((columns[x], rows[y], columns[x + dx], rows[y + dy]), 1)
    mask = path.copy()
    for dx in range(pen_width):
        for dy in range(pen_height):
            mask.paste(1, (dx, dy), path)
    return mask
