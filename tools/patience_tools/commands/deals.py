"""`patience deals`: prints one of the board's lists of fair deals."""

import argparse

from patience import GAMES
from patience.games.deals import CHALLENGES, EASY, HARD, MEDIUM, count, deal_at

LISTS = {"easy": EASY, "medium": MEDIUM, "hard": HARD, "challenges": CHALLENGES}


def read_list(game: str, which: int) -> list[int]:
    return [deal_at(game, which, index) for index in range(count(game, which))]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=GAMES)
    parser.add_argument("list", type=str.lower, choices=LISTS)


def run(args: argparse.Namespace) -> int:
    for deal in read_list(args.game, LISTS[args.list]):
        print(deal)
    return 0
