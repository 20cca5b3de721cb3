"""What a coach is shown, and what it answers."""

from __future__ import annotations

from patience.rules.piles import seen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Protocol

    class Coach(Protocol):
        """Its attributes are plain data, which a new coach can be given to carry on with."""

        def think(self, seen: bytearray, moves: bytes) -> Generator[None, None, Advice]:
            """Yields often, so that a press can stop it. `moves` are those that led here."""


class Advice:
    def __init__(self, move: int, reason: str, undo: int = 0) -> None:
        self.move = move
        self.reason = reason
        self.undo = undo  # if the game is hopeless: how many moves ago it was not yet so


def advise(coach: Coach, position: bytearray, moves: bytes) -> Generator[None, None, Advice]:
    """A coach's only way to a game. It blanks every face-down card first."""
    return coach.think(seen(position), moves)
