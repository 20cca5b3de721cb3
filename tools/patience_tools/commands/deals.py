"""`patience deals`: prints one of the board's lists of fair deals."""

import argparse

from patience import GAMES
from patience.games import entry
from patience.games.deals import CHALLENGES, EASY, HARD, MEDIUM
from patience.games.picking import count, deal_at
from patience_tools.record import rules_named

LISTS = {"easy": EASY, "medium": MEDIUM, "hard": HARD, "challenges": CHALLENGES}


def read_list(game: str, which: int, variant: int = -1) -> list[int]:
    return [deal_at(game, which, index, variant) for index in range(count(game, which, variant))]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=GAMES)
    parser.add_argument("list", type=str.lower, choices=LISTS)
    parser.add_argument("--rules", type=str.lower, help="default: the game's usual")


def run(args: argparse.Namespace) -> int:
    variant = entry(args.game).variants.index(rules_named(args.game, args.rules))
    which = LISTS[args.list]
    for deal in read_list(args.game, which, -1 if which == CHALLENGES else variant):
        print(deal)
    return 0
