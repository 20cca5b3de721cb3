"""The `patience` command: picks a command, and turns bad input into one clear message."""

try:
    import argparse
    import importlib
    import sys
    from collections.abc import Sequence

    from patience_tools.errors import exit_code, quitting_at_ctrl_c
except KeyboardInterrupt:
    raise SystemExit(130) from None

COMMANDS = {
    "play": "play in the simulator",
    "replay": "print the last position of each record",
    "hint": "print the coach's move for each record",
    "autoplay": "let the coach play a range of deals",
    "solve": "search for a win, seeing every card",
    "review": "print the moves that cost each record's game the most",
    "deals": "print a list of fair deals",
    "stats": "print the statistics and recent games of a save",
    "web": "write the game as one web page",
    "install": "put the game on a CIRCUITPY drive",
    "uninstall": "take the game off a drive, and keep its saves",
    "bench": "measure memory and work per press on a small VM",
}


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    from importlib.metadata import version  # slow, so not before Ctrl-C is seen to

    parser = argparse.ArgumentParser(
        prog="patience", description="Four solitaires for CircuitPython handhelds."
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


def _run(argv: Sequence[str]) -> int:
    with quitting_at_ctrl_c():
        args = _parse(argv)
    return args.run(args)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    prefix = "patience: "
    if words and words[0].lower() in COMMANDS:
        words[0] = words[0].lower()
        prefix = f"patience {words[0]}: "
    return exit_code(lambda: _run(words), prefix)
