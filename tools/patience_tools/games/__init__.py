"""The PC's side of each game: a package of its name, with these modules.

notation    MOVES, by their text; and FORMS, which tells a user how to write one;
            describe(position), if its positions have more to show
solver      solve(position, seconds): "winnable" with the moves, "unwinnable" or "unknown"
beginner    play(deal, variant) and lost_games(): a weak player, to check the grades and the review
graders     for docs/deals.md: DEALS to try; results(deal, variant), how far each of some weaker
            players gets; WON, the result of a win; is_fair(deal, variant); GRADE_SIZE; and AIMS,
            where each grade lies among DEALS, from 0 for the easiest to 1
art         optional; sheets(artist): the game's own, by name
lessons.toml  optional; see docs/lessons.md
records/    wins and a loss, for the benchmark
"""

from importlib import import_module
from types import ModuleType


def part(game: str, name: str) -> ModuleType:
    return import_module(f"{__name__}.{game}.{name}")
