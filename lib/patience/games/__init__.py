"""The games: a package for each name in `patience.GAMES`, and what they have in common."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.games.game import Game


def entry(name: str) -> Game:
    """The `GAME` of that package."""
    __import__("patience.games." + name)
    game: Game = sys.modules["patience.games." + name].GAME
    return game
