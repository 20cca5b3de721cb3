"""Takes deals from a game's lists. A table only asks whether one is listed, and needs less."""

import random
import struct

from patience.games.deals import CHALLENGES, number_at, open_lists


def count(game: str, which: int, variant: int = -1) -> int:
    with open_lists(game, variant) as file:
        return number_at(file, which) - number_at(file, which - 1)


def deal_at(game: str, which: int, index: int, variant: int = -1) -> int:
    """`index` is from 0 to below the list's count."""
    with open_lists(game, variant) as file:
        return number_at(file, number_at(file, which - 1) + index)


def pick(game: str, which: int, variant: int = -1) -> int:
    return deal_at(game, which, random.randrange(count(game, which, variant)), variant)


def challenge_of(game: str, deal: int) -> int:
    """Its place among the challenges, or -1."""
    with open_lists(game) as file:
        first, end = number_at(file, CHALLENGES - 1), number_at(file, CHALLENGES)
        file.seek(2 * first)
        deals = struct.unpack(f"<{end - first}H", file.read(2 * (end - first)))
    return deals.index(deal) if deal in deals else -1
