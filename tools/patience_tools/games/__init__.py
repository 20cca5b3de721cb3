"""The PC's side of each game: a package of its name, with these modules.

notation    MOVES, by their text; and FORMS, which tells a user how to write one
solver      solve(position, seconds): "winnable" with the moves, "unwinnable" or "unknown";
            prove(position): the moves of a win that a search of fixed length finds;
            and DEALS, the numbers to try for the list of winnable ones
beginner    lost_games(): those of a weak player, for the benchmark of the review
art         optional; sheets(artist): the game's own, by name
lessons.toml  optional; see docs/lessons.md
records/    wins and a loss, for the benchmark
"""

from importlib import import_module
from types import ModuleType


def part(game: str, name: str) -> ModuleType:
    return import_module(f"{__name__}.{game}.{name}")
