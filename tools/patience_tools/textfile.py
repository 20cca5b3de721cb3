"""Reads the small text files that people type: game records and lists of presses."""

import codecs
import re
import sys
from collections.abc import Iterator

from patience.storage import FILE_SIZE, MAGIC
from patience_tools.errors import UserError

LIMIT = 1024 * 1024


def source_name(path: str) -> str:
    return "standard input" if path == "-" else path


def read_text(path: str) -> str:
    """The text of a file, or of standard input for `-`."""
    name = source_name(path)
    if path == "-" and sys.stdin is None:
        raise UserError("cannot read standard input: it is closed")
    try:
        if path == "-":
            data = sys.stdin.buffer.read(LIMIT + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(LIMIT + 1)
    except OSError as error:
        raise UserError(f"cannot read {name}: {error.strerror}") from error
    if len(data) > LIMIT:
        raise UserError(f"{name}: larger than 1 MB")
    # A save file starts with a blank sector, and nvm with a frame.
    if b"\0" in data and (MAGIC in data or len(data) == data.count(0) == FILE_SIZE):
        place = "nvm.bin" if data.startswith(MAGIC) else "save/slots.bin"
        raise UserError(
            f"{name} is a save file. To get its game's record, copy it to DIR/{place} in a new"
            " folder DIR, and run:"
            " echo wait:0 | patience play --data DIR --keys - --record game.txt"
        )
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Every item is ASCII, so a byte of another encoding is harmless in a comment, and is
    # reported with its line and item anywhere else.
    return data.decode("utf-16" if wide else "utf-8-sig", errors="replace")


def items_by_line(text: str) -> Iterator[tuple[int, list[str]]]:
    """The number and items of each line that has any, without comments."""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff")), 1):
        if items := re.findall(r"[^ \t,]+", line.partition("#")[0]):
            yield number, items


def comments(text: str) -> list[str]:
    return re.findall(r"#[^\r\n]*", text)


def quoted(item: str) -> str:
    """An item as an error message shows it: short, and with odd characters spelled out."""
    return ascii(item if len(item) <= 24 else item[:21] + "...")


def complaint(line: int, item: str, reason: str) -> str:
    if any(character.isspace() for character in item):
        reason = "that is a no-break space or the like; use plain spaces, tabs or commas"
    return f"line {line}: {quoted(item)}: {reason}"
