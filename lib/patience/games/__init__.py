"""The games: a package for each name in `patience.GAMES`, and what they have in common."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any

    from patience.drawing.stage import Stage
    from patience.drawing.view import View
    from patience.games.advice import Coach, Marks, Review
    from patience.rules.controls import Controls
    from patience.rules.interface import Rules


class Game:
    """A game's parts. Each function imports its part, which so loads only when it is wanted.

    Its data/ folder has `rules.txt` and `controls.txt`, which pages/reader.py shows.
    """

    id: str
    title: str
    cards = 52  # here too, so that a page need not load the rules
    variants: tuple[str, ...] = ("free", "strict")  # saves refer to them by their place
    usual = 1  # the variant of a first game, and of the challenges
    resident: str  # the modules that its rules need, as the shell's CORE names them
    rules: Callable[[], Rules]
    controls: Callable[[], Controls]
    view: Callable[[Stage], View]

    # A game may lack the rest.
    ladders: tuple[str, ...] = ()  # what its foundations are called, if not by their suits
    coach: Callable[[Any], Coach] | None = None  # given an earlier coach's `memory`, or None
    # Of the game from a position, with these moves. It yields the percent done.
    review: Callable[[bytearray, Sequence[int]], Generator[int, None, Review]] | None = None
    # The same, of a game that the player gives up.
    review_so_far: Callable[[bytearray, Sequence[int]], Generator[int, None, Review]] | None = None
    # True only if that is proved. It yields every few milliseconds.
    is_lost: Callable[[bytearray], Generator[None, None, bool]] | None = None
    # What a move does against the lessons' advice, with marks; or None.
    caution: Callable[[bytearray, int], tuple[str, Marks] | None] | None = None
    lessons: str | None = None  # a file in data/
    # For each variant that has fair deals of its own, their file. The others use the usual one's.
    deals: dict[str, str] | None = None


def entry(name: str) -> Game:
    """The `GAME` of that package."""
    __import__("patience.games." + name)
    game: Game = sys.modules["patience.games." + name].GAME
    return game
