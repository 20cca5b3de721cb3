"""The `patience` command: picks a command, and turns bad input into one clear message."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from patience_tools.errors import exit_code

COMMANDS = {
    "play": "play in the simulator",
    "replay": "print the last position of each record",
    "hint": "print the coach's move for each record",
    "autoplay": "let the coach play a range of deals",
    "solve": "search for a win, seeing every card",
    "install": "put the game on a CIRCUITPY drive",
    "bench": "measure memory and work per press on a small VM",
}


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="patience", description="Calculation and Hypotenuse for CircuitPython handhelds."
    )
    parser.add_argument("--version", action="version", version=version("pocket-patience"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        # Only the chosen command is imported, so `replay` does not wait for pygame.
        if list(argv[:1]) == [name]:
            module = importlib.import_module(f"patience_tools.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)


def _run(args: argparse.Namespace) -> int:
    try:
        code: int = args.run(args)
        sys.stdout.flush()
        return code
    except BrokenPipeError:
        # The reader has what it wanted. Without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def main(argv: Sequence[str] | None = None) -> int:
    args = _parse(sys.argv[1:] if argv is None else argv)
    return exit_code(lambda: _run(args), f"patience {args.command}: ")
