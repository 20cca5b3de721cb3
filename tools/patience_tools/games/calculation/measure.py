"""Measures the review and the rescue, on simulated beginners' lost games.

python -m patience_tools.games.calculation.measure [--games N] [--taught]
"""

import argparse
from itertools import count, islice
from statistics import median

from patience.games.calculation import GAME
from patience.rules import WON
from patience.session import Session
from patience_tools.coaching import finished, hint
from patience_tools.games.calculation.beginner import careless, lost_games, taught
from patience_tools.games.calculation.solver import widening_beams

_SOLVER_YIELDS = 15_000  # work and not time, so that the figures repeat


def after(game: Session, made: int) -> Session:
    """The same game when only so many moves were made."""
    session = Session("calculation", game.deal, game.strict)
    for move in game.moves()[:made]:
        session.play(move)
    return session


def first_hopeless(game: Session) -> int:
    """How many moves had been made when the warning could first speak."""
    return next(n for n in count(1) if finished(GAME.is_lost(after(game, n).position)))


def solver_wins(position: bytearray) -> bool:
    search = widening_beams(position)
    try:
        for _ in range(_SOLVER_YIELDS):
            next(search)
    except StopIteration as end:
        return end.value is not None
    return False


def _last_winnable(game: Session, first: int) -> int:
    """The most moves after which the solver wins. Every earlier position can be won too."""
    return next((n for n in range(first - 1, 0, -1) if solver_wins(after(game, n).position)), 0)


def _measure(game: Session) -> dict[str, int]:
    first = first_hopeless(game)
    last = _last_winnable(game, first)
    row = _review(game, last)
    if first < game.move_count:  # or else the last move lost, and nobody could ask for a hint
        row |= _rescue(game, first, 0, last) | _rescue(game, first, 10, last)
    return row


def _review(game: Session, last: int) -> dict[str, int]:
    review = finished(GAME.review(game.start(), game.moves()))
    won = close = False
    if review.win:
        made = review.mistakes[0].number - 1
        session = after(game, made)
        for move in review.win:
            session.play(move)
        won = session.status() == WON
        close = made >= last - 2
    return {
        "shows a win": won,
        "within two moves of the solver's last": close,
    }


def _rescue(game: Session, first: int, late: int, last: int) -> dict[str, int]:
    session = after(game, min(first + late, game.move_count - 1))
    advice = hint(GAME.coach(None), session)
    return {
        f"rescue {late} moves late is winnable": session.move_count - advice.undo <= last,
        f"moves undone, {late} late": advice.undo,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the review and the rescue.")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--taught", action="store_true", help="and not the careless one")
    args = parser.parse_args()
    games = islice(lost_games(1, taught if args.taught else careless), args.games)
    rows = [_measure(game) for game in games]
    for name in max(rows, key=len):
        values = [row[name] for row in rows if name in row]
        if isinstance(values[0], bool):
            print(f"{name}: {sum(values)} of {len(values)}")
        else:
            print(f"{name}: median {median(values):.0f}, most {max(values)}")


if __name__ == "__main__":
    main()
