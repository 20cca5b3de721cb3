"""The deals that are proved winnable in strict play, and so in free play too.

A game's file is a bitmap: bit `n % 8` of byte `n // 8` is set if deal `n` is listed.
"""

from __future__ import annotations

import random

from patience.files import END, open_data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_FROM_END = 2
_TRIES = 100  # over half of a file's bits are set, so only a damaged one uses these up


def _has(file: BinaryIO, deal: int) -> bool:
    file.seek(deal >> 3)
    return bool(file.read(1)[0] >> (deal & 7) & 1)


def listed(game: str, deal: int) -> bool:
    with open_data("games/" + game + "/data/winnable.bin") as file:
        return 0 < deal < file.seek(-len(END), _FROM_END) * 8 and _has(file, deal)


def pick(game: str) -> int:
    """One of the listed deals, each as likely as any other."""
    with open_data("games/" + game + "/data/winnable.bin") as file:
        limit = file.seek(-len(END), _FROM_END) * 8
        for _ in range(_TRIES):
            deal = random.randrange(limit)
            if _has(file, deal):
                return deal
    raise ValueError("no winnable deals")
