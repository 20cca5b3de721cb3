"""Runs the board's coach on the PC: for one hint, or for a whole game."""

from collections import deque
from typing import Any

from patience import load
from patience.coach import advise
from patience.rules import PLAYING
from patience.session import Session


def new_coach(game: str) -> Any:
    return load("coach." + game).Coach()


def hint(coach: Any, session: Session) -> tuple[int, str, int]:
    """The coach's move, its reason, and how many moves ago the game was not yet hopeless."""
    advice = deque(advise(coach, session), maxlen=1)[0]
    assert advice
    return advice


def play_out(session: Session, fresh: bool = False) -> Session:
    """Follow a coach until the game is won or lost. If `fresh`, each move has a new coach."""
    coach = new_coach(session.rules.NAME)
    while session.status() == PLAYING:
        session.play(hint(coach, session)[0])
        if fresh:
            coach = new_coach(session.rules.NAME)
    return session
