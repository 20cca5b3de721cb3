"""`patience hint`: prints the coach's move for the last position of each record."""

import argparse

from patience.rules import PLAYING
from patience.session import Session
from patience_tools.coaching import hint, new_coach
from patience_tools.notation import STATUS_NAMES, move_text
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
    line = f"{move_text(game, advice.move)} {advice.reason}."
    if undo := advice.undo:
        line += f" Warning: no win is possible now; undo {undo} move{'s' * (undo > 1)}."
    return line
