"""Rebuilds and proves the lists of winnable deals: `python -m patience_tools.lists`."""

from patience_tools.errors import exit_code, quit_at_ctrl_c

if __name__ == "__main__":
    quit_at_ctrl_c()  # before the slow imports

import argparse
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from patience import GAMES
from patience.files import END
from patience.rules import WON
from patience.session import Session
from patience_tools.games import part
from patience_tools.notation import move_text
from patience_tools.outfile import make_folder, write_file
from patience_tools.parallel import run_all
from patience_tools.paths import DEVICE_PACKAGE

SAMPLE_EVERY = 40
_SAMPLE_FOLDER = DEVICE_PACKAGE.parent.parent / "tests" / "data"


def prove(game: str, deal: int) -> list[int]:
    """Moves that have won the deal by the rules of strict play, or none if none were found."""
    session = Session(game, deal, strict=True)
    moves: list[int] = part(game, "solver").prove(session.position)
    for move in moves:
        session.play(move)
    if moves and session.status() != WON:
        raise RuntimeError(f"the solver's moves do not win {game} deal {deal}")
    return moves


def rebuild(game: str, deals: range, lists: Path, samples: Path) -> int:
    """Writes a game's list, and a sample of its proofs. Returns the length of the list."""
    found = run_all(partial(prove, game), deals, "deal")
    proofs = {deal: moves for deal, moves in zip(deals, found, strict=True) if moves}
    bits = sum(1 << deal for deal in proofs)
    sample = "".join(
        f"{deal} {' '.join(move_text(game, move) for move in proofs[deal])}\n"
        for deal in list(proofs)[::SAMPLE_EVERY]
    )
    write_file(
        lists / f"{game}/data/winnable.bin", bits.to_bytes(deals[-1] // 8 + 1, "little") + END
    )
    write_file(samples / f"winnable-{game}.txt", sample.encode())
    return len(proofs)


def _run(argv: Sequence[str] | None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m patience_tools.lists",
        description="Rebuild the lists of winnable deals, and prove each deal under strict play.",
    )
    parser.add_argument("--game", type=str.lower, choices=GAMES, help="default: both")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write there, and not into the checkout"
    )
    args = parser.parse_args(argv)
    if not args.out and not _SAMPLE_FOLDER.is_dir():
        parser.error("this is not a checkout, so give --out DIR")
    lists, samples = args.out or DEVICE_PACKAGE / "games", args.out or _SAMPLE_FOLDER
    make_folder(lists)  # so that a bad folder fails at once
    for game in [args.game] if args.game else GAMES:
        deals = part(game, "solver").DEALS
        count = rebuild(game, deals, lists, samples)
        print(f"{game}: proved {count} of deals 1 to {deals[-1]}", flush=True)
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    return exit_code(lambda: _run(argv))


if __name__ == "__main__":
    sys.exit(main())
