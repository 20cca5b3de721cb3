"""`patience play`: runs the game in the simulator, in a window or from a list of presses."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import filelock

from patience import GAMES
from patience.boards import BOARDS
from patience.session import Session
from patience_tools.errors import UserError, quitting_at_ctrl_c
from patience_tools.outfile import check_writable, make_folder, real_path
from patience_tools.record import parse_deal, read_whole, rules_named
from patience_tools.seating import sit_down, sit_down_to
from patience_tools.simulator import Machine
from patience_tools.simulator.datafolder import NVM, REPLACED, SAVE, SETTINGS, USUAL_FOLDER
from patience_tools.simulator.keyfile import read_keys
from patience_tools.textfile import quoted
from patience_tools.transcript import Transcript


def _deal(text: str) -> int:
    try:
        return parse_deal(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{quoted(text)}: {error}") from error


def _path(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("the name is empty")
    return text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "game",
        nargs="?",
        type=str.lower,
        choices=GAMES,
        metavar="GAME",
        help=" or ".join(GAMES)
        + ": resume that game, or deal one (default: start as a board does)",
    )
    add("--deal", type=_deal, metavar="N", help="a new game, of deal N or msN (default: any)")
    add(
        "--rules",
        type=str.lower,
        help="a new game, by these rules (default: the player's setting)",
    )
    add("--open", type=_path, metavar="RECORD", help="go to the table at the end of this record")
    add(
        "--board",
        type=str.lower,
        choices=BOARDS,
        default=BOARDS[0],
        metavar="ID",
        help=", ".join(BOARDS) + " (default: %(default)s)",
    )
    add(
        "--data",
        type=_path,
        metavar="DIR",
        default=USUAL_FOLDER,
        help="the folder that holds the simulated flash (default: %(default)s)",
    )
    add(
        "--keys",
        type=_path,
        metavar="FILE",
        help="no window: press LEFT RIGHT UP DOWN A B START SELECT and wait:MS as this file "
        "(or -) lists them, then cut the power",
    )
    add("--screenshot", type=_path, metavar="PNG", help="on leaving, write the screen")
    add("--record", type=_path, metavar="FILE", help="on leaving, write the game's record (or -)")


def _check(args: argparse.Namespace) -> None:
    if args.open and (args.game or args.deal or args.rules):
        raise UserError("--open takes its game, deal and rules from the record; give none with it")
    if (args.deal or args.rules) and not args.game:
        flag = "--deal" if args.deal else "--rules"
        raise UserError(f"{flag} needs a game: {' or '.join(GAMES)}")
    if args.keys == args.open == "-":
        raise UserError("--keys and --open cannot both read standard input")
    if args.screenshot == "-":
        raise UserError("--screenshot needs a file name")
    if Path(args.data).exists() and not Path(args.data).is_dir():
        raise UserError(f"--data {args.data} is a file, not a folder")
    files = {
        flag: real_path(name)
        for flag in ("keys", "open", "screenshot", "record")
        if (name := getattr(args, flag)) not in (None, "-")
    }
    for flag in sorted(files.keys() & {"screenshot", "record"}):
        if files[flag].is_dir():
            raise UserError(f"--{flag} {getattr(args, flag)} is a folder, not a file")
        if files[flag] in [real_path(Path(args.data, name)) for name in (SAVE, NVM, SETTINGS)]:
            raise UserError(f"--{flag} would overwrite the simulated flash")
        if files[flag].parent == real_path(Path(args.data, REPLACED)):
            raise UserError(f"--{flag} cannot write among the records of replaced games")
        for other, path in files.items():
            # Playing on from a record and writing it back is fair.
            if path == files[flag] and other != flag and (flag, other) != ("record", "open"):
                raise UserError(f"--{flag} would overwrite the file given to --{other}")


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    make_folder(folder)
    lock = filelock.FileLock(folder / "lock")
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout as error:
        raise UserError(
            f"{folder} is in use by another `patience play`; close that, or give another --data"
        ) from error
    try:
        yield
    finally:
        lock.release()


def _press(machine: Machine, keys: list[str | int]) -> None:
    for key in keys:
        if not (machine.running and machine.shell):
            return
        if isinstance(key, int):
            machine.wait(key)
        else:
            machine.press(key)


def _write_record(session: Session | None, transcript: Transcript, name: str) -> None:
    if not session:
        raise UserError(f"no game was on the table, so no record was written to {name}")
    if not transcript.write(session):
        print("patience play: the game was very long, so its record is cut short", file=sys.stderr)


def run(args: argparse.Namespace) -> int:
    _check(args)
    if args.rules:
        rules_named(args.game, args.rules)
    keys = read_keys(args.keys) if args.keys else None
    opened = read_whole(args.open) if args.open else None
    for name in {args.screenshot, args.record} - {None, "-"}:
        check_writable(Path(name))
    transcript = Transcript(args.record, opened) if args.record else None
    with ExitStack() as stack:
        stack.enter_context(_locked(Path(args.data)))
        if keys is None:
            # Only now, since pygame is slow to import.
            with quitting_at_ctrl_c():
                from patience_tools.simulator.window import Window

            window = stack.enter_context(Window(args.board))
        seed = None if keys is None else 0
        machine = stack.enter_context(Machine(args.board, Path(args.data), seed=seed))
        machine.on_serial = sys.stderr.write
        machine.boot()
        if machine.shell and opened:
            sit_down_to(machine, Path(args.data), opened.session)
        elif machine.shell and args.game:
            sit_down(machine, Path(args.data), args.game, args.deal, args.rules)
        if transcript:
            transcript.follow(machine)
        if keys is not None:
            _press(machine, keys)
        else:
            window.run(machine)
            if machine.shell:
                machine.app.close()
        if args.screenshot:
            machine.screenshot(args.screenshot)
        if not (machine.running and machine.shell):
            raise UserError("the game stopped, for the reason that the board printed above")
        if transcript:
            _write_record(machine.session, transcript, args.record)
    return 0
