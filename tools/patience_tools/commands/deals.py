"""`patience deals`: prints one of the board's lists of fair deals."""

import argparse

from patience import GAMES
from patience.games.deals import CHALLENGES, EASY, HARD, MEDIUM, count, deal_at

LISTS = {"easy": EASY, "medium": MEDIUM, "hard": HARD, "challenges": CHALLENGES}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=GAMES)
    parser.add_argument("list", type=str.lower, choices=LISTS)


def run(args: argparse.Namespace) -> int:
    which = LISTS[args.list]
    for index in range(count(args.game, which)):
        print(deal_at(args.game, which, index))
    return 0
