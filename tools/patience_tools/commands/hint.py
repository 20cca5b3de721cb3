"""`patience hint`: prints the coach's move for the last position of each record."""

import argparse

from patience.games.advice import advise
from patience.rules import NO_MOVE, PLAYING
from patience.session import Session
from patience_tools.coaching import finished, hint, new_coach
from patience_tools.notation import STATUS_NAMES, move_text, words_text
from patience_tools.record import read_records


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("records", nargs="+", metavar="RECORD", help="a file, or - for stdin")


def run(args: argparse.Namespace) -> int:
    for session in read_records(args.records):
        print(_line(session), flush=True)
    return 0


def _line(session: Session) -> str:
    if session.status() != PLAYING:
        return f"none The game is {STATUS_NAMES[session.status()]}."
    game = session.rules.NAME
    advice = hint(new_coach(game), session)
    if advice.move == NO_MOVE:
        return f"none {advice.reason}."
    line = f"{move_text(game, advice.move)} {words_text(advice.reason)}."
    if advice.undo:
        undo = _undo_for_good(session, advice.undo)
        way_back = f"; undo {undo} move{'s' * (undo > 1)}" if undo else ""
        line += f" Warning: no win is possible now{way_back}."
    return line


def _undo_for_good(session: Session, least: int) -> int:
    """Far enough that these hints leave the line that lost, or 0 if they chose all of it.

    A shortened record has forgotten the cards seen since, so nothing else could stop a loop.
    """
    moves = session.moves()
    while session.undo():
        coach = new_coach(session.rules.NAME)
        advice = finished(advise(coach, session.position, session.moves()))
        if not advice.undo and advice.move != moves[session.made]:
            return max(least, len(moves) - session.made)
    return 0
