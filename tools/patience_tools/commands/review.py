"""`patience review`: prints the board's review of each record."""

import argparse
import json
from collections.abc import Sequence
from typing import NamedTuple

from patience.games import entry
from patience.games.story import lesson, stuck
from patience.rules.piles import pile
from patience_tools.coaching import finished
from patience_tools.notation import card_text, move_text, words_text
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
    game = entry(task.game)
    assert game.review
    review = finished(game.review(task.start, task.moves))
    mistakes: list[dict[str, object]] = []
    for mistake in review.mistakes:
        points = [] if mistakes else stuck(game, task.start, task.moves, task.forgotten + 1)
        before = _after(task, mistake.number - 1)
        points += lesson(game, before, mistake, task.forgotten + 1, bool(review.win))
        mistakes.append(
            {
                "move": task.forgotten + mistake.number,
                "better": move_text(task.game, mistake.better),
                "reason": words_text(mistake.fault[0].upper() + mistake.fault[1:] + "."),
                "steps": [_step(task, text, marks, made) for text, marks, made, _ in points],
            }
        )
    win = None if review.win is None else [move_text(task.game, move) for move in review.win]
    return json.dumps({"mistakes": mistakes, "win": win, "verdict": review.verdict})


def _after(task: _Task, made: int) -> bytearray:
    position = bytearray(task.start)
    for move in task.moves[:made]:
        entry(task.game).rules().play(position, move)
    return position


def _step(task: _Task, text: str, marks: Sequence[tuple[int, int]], made: int) -> dict[str, object]:
    position = _after(task, made)
    cards = [card_text(pile(position, number)[depth]) for number, depth in marks]
    return {"text": words_text(text, "♣♠♥♦"), "cards": cards, "after": task.forgotten + made}
