"""The lists of fair deals: those that the coach wins. A variant of -1 is the usual one.

A game's file is a row of numbers, two bytes each, low byte first. Numbers `which - 1` and `which`
tell where in the row a list starts and ends.
"""

from __future__ import annotations

import random
import struct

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


def _open(game: str, variant: int = -1) -> BinaryIO:
    kind = entry(game)
    assert kind.deals
    return open_data(f"games/{game}/data/" + kind.deals[kind.variants[graded(game, variant)]])


def _number(file: BinaryIO, place: int) -> int:
    file.seek(2 * place)
    return int.from_bytes(file.read(2), "little")


def count(game: str, which: int, variant: int = -1) -> int:
    with _open(game, variant) as file:
        return _number(file, which) - _number(file, which - 1)


def deal_at(game: str, which: int, index: int, variant: int = -1) -> int:
    """`index` is from 0 to below the list's count."""
    with _open(game, variant) as file:
        return _number(file, _number(file, which - 1) + index)


def pick(game: str, which: int, variant: int = -1) -> int:
    return deal_at(game, which, random.randrange(count(game, which, variant)), variant)


def challenge_of(game: str, deal: int) -> int:
    """Its place among the challenges, or -1."""
    with _open(game) as file:
        first, end = _number(file, CHALLENGES - 1), _number(file, CHALLENGES)
        file.seek(2 * first)
        deals = struct.unpack(f"<{end - first}H", file.read(2 * (end - first)))
    return deals.index(deal) if deal in deals else -1


def listed(game: str, deal: int, variant: int = -1) -> bool:
    """Each grade is sorted, and every challenge is in one of them."""
    with _open(game, variant) as file:
        for which in range(EASY, CHALLENGES):
            low, high = _number(file, which - 1), _number(file, which)
            while low < high:
                middle = (low + high) // 2
                found = _number(file, middle)
                if found == deal:
                    return True
                if found < deal:
                    low = middle + 1
                else:
                    high = middle
    return False
