"""`patience autoplay`: the board's coach plays a range of deals."""

import argparse
from functools import partial
from pathlib import Path
from statistics import NormalDist

from patience import GAMES
from patience.rules import WON
from patience.session import Session
from patience_tools.coaching import play_out
from patience_tools.errors import UserError
from patience_tools.outfile import make_folder, write_file
from patience_tools.parallel import run_all
from patience_tools.record import format_record, parse_deal, rules_named
from patience_tools.textfile import quoted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", choices=GAMES, type=str.lower, help="the game to play")
    parser.add_argument(
        "--deals", required=True, metavar="A-B", help="the first and last deal, or a single one"
    )
    parser.add_argument("--rules", type=str.lower, help="default: the game's usual")
    parser.add_argument(
        "--fresh", action="store_true", help="keep no plan between moves, as with patience hint"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="write each game to DIR/N.txt")


def run(args: argparse.Namespace) -> int:
    deals = _parse_deals(args.deals)
    rules = rules_named(args.game, args.rules)
    if args.out:
        if args.out.exists() and not args.out.is_dir():
            raise UserError(f"--out {args.out}: that is a file, not a folder")
        make_folder(args.out)
    wins = 0
    games = run_all(partial(_play, args.game, rules, args.fresh), deals, "deal")
    for deal, (won, record) in zip(deals, games, strict=True):
        wins += won
        if args.out:
            write_file(args.out / f"{deal}.txt", record.encode())
    low, high = wilson_interval(wins, len(deals))
    print(
        f"{args.game}, {rules}: won {wins} of {len(deals)}, {wins / len(deals):.1%}"
        f" (95% interval {low:.1%} to {high:.1%})"
    )
    return 0


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% score interval of a win rate."""
    z = NormalDist().inv_cdf(0.975)
    middle = (wins + z * z / 2) / (games + z * z)
    reach = z * (wins * (games - wins) / games + z * z / 4) ** 0.5 / (games + z * z)
    return max(0.0, middle - reach), min(1.0, middle + reach)


def _parse_deals(text: str) -> range:
    first, dash, last = text.partition("-")
    try:
        deals = range(parse_deal(first), parse_deal(last if dash else first) + 1)
    except ValueError as error:
        raise UserError(f"--deals {quoted(text)}: write A-B or N; {error}") from error
    if not deals:
        raise UserError(f"--deals {quoted(text)}: the first deal is after the last")
    return deals


def _play(game: str, rules: str, fresh: bool, deal: int) -> tuple[bool, str]:
    session = play_out(Session(game, deal, variant=rules), fresh)
    return session.status() == WON, format_record(session)
