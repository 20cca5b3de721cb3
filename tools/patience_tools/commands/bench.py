"""`patience bench`: memory and work per press, on a small VM."""

import argparse
import json

from patience import GAMES
from patience_tools.bench import heap, report, scripts
from patience_tools.bench.measure import PARTS, measure
from patience_tools.errors import UserError, quitting_at_ctrl_c
from patience_tools.install.tree import installed_tree
from patience_tools.smallvm.machine import Machine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vm",
        default="micropython",
        metavar="PROGRAM",
        help="a desktop build of MicroPython or CircuitPython (default: micropython)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "--only",
        action="append",
        type=str.lower,
        choices=PARTS,
        help="measure just this part; may be repeated",
    )
    choice.add_argument(
        "--fit", type=int, metavar="KB", help="instead, show where a heap of this size runs out"
    )


# Else the threads that run the VMs would carry on for minutes.
@quitting_at_ctrl_c()
def run(args: argparse.Namespace) -> int:
    if args.fit is not None and args.fit < 1:
        raise UserError(f"--fit {args.fit}: give a heap of 1 KB or more")
    machine = Machine(args.vm, installed_tree())
    if args.fit:
        data = {game: heap.failure(machine, scripts.every_scene(game), args.fit) for game in GAMES}
        text = "\n".join(f"{game}: {why or 'fits'}" for game, why in data.items())
    else:
        data = measure(machine, args.only or PARTS)
        text = report.summary(data)
    print(json.dumps(data, indent=2) if args.json else text)
    return 0
