"""Runs the board's coach on the PC: for one hint, or for a whole game."""

from collections.abc import Generator
from typing import TYPE_CHECKING, TypeVar

from patience.games import entry
from patience.games.advice import Advice, advise
from patience.rules import NO_MOVE, PLAYING, WON
from patience.session import Session

if TYPE_CHECKING:
    from patience.games.advice import Coach

Result = TypeVar("Result")


def finished(work: Generator[object, None, Result]) -> Result:
    """Runs to its end what the board would run a step at a time."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value


def new_coach(game: str) -> "Coach":
    coach = entry(game).coach
    assert coach
    return coach(None)


def hint(coach: "Coach", session: Session) -> Advice:
    return finished(advise(coach, session.position, session.moves(), session.undone()))


def play_out(session: Session, fresh: bool = False) -> Session:
    """Follow a coach until the game ends or it gives up. If `fresh`, each move has a new coach."""
    coach = new_coach(session.rules.NAME)
    while session.status() == PLAYING:
        advice = hint(new_coach(session.rules.NAME) if fresh else coach, session)
        for move in [advice.move] + [step[0] for step in advice.then if not fresh]:
            if move == NO_MOVE:
                return session
            session.play(move)
    return session


def coach_wins(game: str, deal: int, variant: str = "") -> bool:
    """From the start, by default in the game's usual variant."""
    return play_out(Session(game, deal, variant=variant)).status() == WON
