"""Advice from what the player has seen. Each game has a module here with a `Coach`."""

from __future__ import annotations

from patience.rules.piles import seen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from patience.session import Session


def advise(coach: Any, session: Session) -> Iterator[tuple[int, str, int] | None]:
    """Yields None while the coach thinks, and then `(move, reason, undo)`.

    `undo` is 0, or else the game is hopeless and was not yet so that many moves ago.
    This is a coach's only way to a game, and it blanks every face-down card first.
    """
    return coach.think(seen(session.position), session.moves())
