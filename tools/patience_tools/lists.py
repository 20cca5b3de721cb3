"""Rebuilds the lists of fair deals: `python -m patience_tools.lists`. See docs/deals.md."""

from patience_tools.errors import exit_code, quit_at_ctrl_c

if __name__ == "__main__":
    quit_at_ctrl_c()  # before the slow imports

import argparse
import struct
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import accumulate, chain
from pathlib import Path

from patience import GAMES
from patience.files import END
from patience.games import entry
from patience.games.deals import CHALLENGES
from patience_tools import grading
from patience_tools.commands.deals import LISTS, read_list
from patience_tools.errors import UserError
from patience_tools.games import part
from patience_tools.outfile import make_folder, write_file
from patience_tools.paths import DEVICE_PACKAGE

_TESTS = DEVICE_PACKAGE.parent.parent / "tests"


def pack(lists: dict[int, list[int]]) -> bytes:
    """What patience.games.deals reads."""
    bounds = accumulate(map(len, lists.values()), initial=len(lists) + 1)
    numbers = list(chain(bounds, *lists.values()))
    return struct.pack(f"<{len(numbers)}H", *numbers) + END


def rebuild(game: str, variant: str, folder: Path) -> None:
    kind = entry(game)
    assert kind.deals
    usual = variant == kind.variants[kind.usual]
    # A medal is saved under its challenge's place in the list, so that list never changes.
    released = usual and (DEVICE_PACKAGE / "games" / game / "data" / kind.deals[variant]).exists()
    lists = grading.grade(game, variant, read_list(game, CHALLENGES) if released else [])
    groups = {name: lists[which] for name, which in LISTS.items() if which != CHALLENGES}
    if min(map(len, groups.values())) < part(game, "graders").GRADE_SIZE:
        raise UserError(f"too few deals are fair: widen DEALS in {game}/graders.py")
    if usual:
        half = grading.CHALLENGE_COUNT // 2
        groups["early challenges"] = lists[CHALLENGES][:half]
        groups["late challenges"] = lists[CHALLENGES][half:]
    else:
        lists[CHALLENGES] = []
    for number, deal in enumerate(lists[CHALLENGES], 1):
        if not any(deal in lists[which] for which in lists if which != CHALLENGES):
            print(
                f"{game}: the coach loses challenge {number}, deal {deal}. "
                "It stays a challenge, but is in no grade and cannot be watched.",
                file=sys.stderr,
            )
    write_file(folder / game / "data" / kind.deals[variant], pack(lists))
    print(f"{game}, {variant}:")
    for name, group in groups.items():
        print(f"  {name}: {grading.check(game, variant, group)} (95% interval)", flush=True)


def _run(argv: Sequence[str] | None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m patience_tools.lists",
        description="Rebuild the lists of fair deals, and check that their grades differ.",
    )
    parser.add_argument("--game", type=str.lower, choices=GAMES, help="default: all")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write there, and not into the checkout"
    )
    args = parser.parse_args(argv)
    if not args.out and not _TESTS.is_dir():
        parser.error("this is not a checkout, so give --out DIR")
    if not find_spec("numba"):
        raise UserError("this needs the `train` extra: pip install -e '.[train]'")
    folder = args.out or DEVICE_PACKAGE / "games"
    make_folder(folder)  # so that a bad folder fails at once
    for game in [args.game] if args.game else GAMES:
        for variant in entry(game).deals or ():
            rebuild(game, variant, folder)
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    return exit_code(lambda: _run(argv))


if __name__ == "__main__":
    sys.exit(main())
