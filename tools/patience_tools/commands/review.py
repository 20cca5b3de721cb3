"""`patience review`: prints the board's review of each record."""

import argparse
import json
from collections.abc import Sequence
from typing import NamedTuple

from patience.games import entry
from patience_tools.coaching import finished
from patience_tools.notation import move_text
from patience_tools.parallel import print_over_bar, run_all
from patience_tools.record import read_records


class _Task(NamedTuple):
    game: str
    start: bytearray
    moves: Sequence[int]
    forgotten: int  # the moves before `start`, which the board would no longer have


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("records", nargs="+", metavar="RECORD", help="a file, or - for stdin")


def run(args: argparse.Namespace) -> int:
    tasks = [
        _Task(each.rules.NAME, each.start(), each.moves(), each.move_count - each.made)
        for each in read_records(args.records)
    ]
    for line in run_all(_line, tasks, "record"):
        print_over_bar(line)
    return 0


def _line(task: _Task) -> str:
    look_back = entry(task.game).review
    assert look_back
    review = finished(look_back(task.start, task.moves))
    mistakes = [
        {
            "move": task.forgotten + mistake.number,
            "better": move_text(task.game, mistake.better),
            "reason": mistake.reason,
        }
        for mistake in review.mistakes
    ]
    win = None if review.win is None else [move_text(task.game, move) for move in review.win]
    return json.dumps({"mistakes": mistakes, "win": win, "verdict": review.verdict})
