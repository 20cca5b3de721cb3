"""`patience web`: writes the game as one web page."""

import argparse
import sys
from pathlib import Path

from patience_tools.outfile import check_writable, write_file
from patience_tools.web.build import page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, default="patience.html", metavar="FILE", help="default: %(default)s"
    )


def run(args: argparse.Namespace) -> int:
    check_writable(args.out)
    write_file(args.out, page())
    print(f"Wrote {args.out}. Open it in a browser, or put it on any web host.", file=sys.stderr)
    return 0
