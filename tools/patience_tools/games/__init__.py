"""The PC's side of each game: a package of its name, with these modules.

notation    MOVES, by their text; and FORMS, which tells a user how to write one
solver      solve(position, seconds): "winnable" with the moves, "unwinnable" or "unknown"
beginner    play(deal, strict) and lost_games(): a weak player, to check the grades and the review
graders     for docs/deals.md: DEALS to try; is_fair(deal); results(deal), how far each of
            some weaker players gets; and WON, the result of a win
art         optional; sheets(artist): the game's own, by name
lessons.toml  optional; see docs/lessons.md
records/    wins and a loss, for the benchmark
"""

from importlib import import_module
from types import ModuleType


def part(game: str, name: str) -> ModuleType:
    return import_module(f"{__name__}.{game}.{name}")
