"""Reads the list of presses and waits that `patience play --keys` takes."""

import re

from patience_tools.errors import UserError
from patience_tools.firmware.boardspecs import BUTTONS
from patience_tools.textfile import complaint, items_by_line, read_text, source_name

LONGEST_WAIT = 24 * 60 * 60 * 1000
_NAMES = "LEFT RIGHT UP DOWN A B START SELECT"


def _parse(item: str) -> str | int:
    if item.isascii() and item.upper() in BUTTONS:
        return item.upper()
    if not item.lower().startswith("wait"):
        raise ValueError(f"not a button; use {_NAMES} or wait:MS")
    found = re.fullmatch(r"wait:([0-9]+)", item.lower())
    if not found:
        raise ValueError("a wait is a whole number of milliseconds with no space, like wait:500")
    digits = found[1].lstrip("0") or "0"
    if len(digits) > len(str(LONGEST_WAIT)) or int(digits) > LONGEST_WAIT:
        raise ValueError(f"the longest wait is a day, wait:{LONGEST_WAIT}")
    return int(digits)


def read_keys(path: str) -> list[str | int]:
    """Buttons by name, and waits in milliseconds."""
    keys = []
    for line, items in items_by_line(read_text(path)):
        for item in items:
            try:
                keys.append(_parse(item))
            except ValueError as error:
                text = complaint(line, item, str(error))
                raise UserError(f"{source_name(path)}, {text}") from error
    return keys
