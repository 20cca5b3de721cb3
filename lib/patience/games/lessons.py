"""Reads a game's data/lessons.txt, a line at a time. docs/lessons.md has its format."""

from __future__ import annotations

from binascii import crc32, unhexlify

from patience.files import open_data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

DONE = -2  # in place of a step's move


class Step:
    """What a lesson says at a position: the `move` to point at, and `why` another is wrong."""

    def __init__(self, line: str, why: str) -> None:
        _, move, words = line.split(" ", 2)
        self.move = int(move)
        self.prompt, _, own_why = words.partition("|")
        self.why = own_why or why


def _lines(game: str) -> Iterator[str]:
    with open_data(f"games/{game}/data/lessons.txt") as file:
        while line := file.readline():
            yield line.decode().rstrip()


def titles(game: str) -> list[str]:
    return [line[2:] for line in _lines(game) if line.startswith("=")]


def _find(game: str, lesson: int, start: str) -> str:
    """The lesson's line that starts so, or ""."""
    found = ""
    for line in _lines(game):  # to its end, since only that closes the file on a board
        lesson -= line.startswith("=")
        if lesson == -1 and line.startswith(start):
            found = line
    return found


def opening(game: str, lesson: int) -> bytes:
    return unhexlify(_find(game, lesson, "@")[2:])


def step_at(game: str, lesson: int, position: bytearray) -> Step | None:
    """None for a position that is off the lesson's way."""
    line = _find(game, lesson, f"{crc32(position):08x}")
    return Step(line, _find(game, lesson, "!")[2:]) if line else None
