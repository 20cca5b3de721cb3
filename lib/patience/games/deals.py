"""The lists of fair deals: those that the coach wins. A variant of -1 is the usual one.

A game's file is a row of numbers, two bytes each, low byte first. Numbers `which - 1` and `which`
tell where in the row a list starts and ends.
"""

from __future__ import annotations

from patience.files import open_data
from patience.games import entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

EASY = 1
MEDIUM = 2
HARD = 3
CHALLENGES = 4


def graded(game: str, variant: int) -> int:
    """The variant whose lists serve for this one."""
    kind = entry(game)
    return variant if 0 <= variant and kind.variants[variant] in (kind.deals or ()) else kind.usual


def open_lists(game: str, variant: int = -1) -> BinaryIO:
    kind = entry(game)
    assert kind.deals
    return open_data(f"games/{game}/data/" + kind.deals[kind.variants[graded(game, variant)]])


def number_at(file: BinaryIO, place: int) -> int:
    file.seek(2 * place)
    return int.from_bytes(file.read(2), "little")


def listed(game: str, deal: int, variant: int = -1) -> bool:
    """Each grade is sorted, and every challenge is in one of them."""
    with open_lists(game, variant) as file:
        for which in range(EASY, CHALLENGES):
            low, high = number_at(file, which - 1), number_at(file, which)
            while low < high:
                middle = (low + high) // 2
                found = number_at(file, middle)
                if found == deal:
                    return True
                if found < deal:
                    low = middle + 1
                else:
                    high = middle
    return False
