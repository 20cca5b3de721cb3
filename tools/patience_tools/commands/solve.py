"""`patience solve`: searches for a win from the last position of each record."""

import argparse
import json
import math
from functools import partial

from patience_tools.errors import UserError
from patience_tools.games import part
from patience_tools.notation import move_text
from patience_tools.parallel import print_over_bar, run_all
from patience_tools.record import read_records
from patience_tools.textfile import quoted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("records", nargs="+", metavar="RECORD", help="a file, or - for stdin")
    parser.add_argument(
        "--seconds", default="10", metavar="S", help="the most time for a record (default: 10)"
    )


def run(args: argparse.Namespace) -> int:
    seconds = _parse_seconds(args.seconds)
    sessions = read_records(args.records)
    tasks = [(session.rules.NAME, session.position) for session in sessions]
    for line in run_all(partial(_line, seconds), tasks, "record"):
        print_over_bar(line)
    return 0


def _parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise UserError(f"--seconds {quoted(text)}: give a number above 0, such as 10 or 0.5")
    return seconds


def _line(seconds: float, task: tuple[str, bytearray]) -> str:
    game, position = task
    result, moves = part(game, "solver").solve(position, seconds)
    return json.dumps({"result": result, "moves": [move_text(game, move) for move in moves]})
