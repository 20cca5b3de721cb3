"""`patience install`: puts the game on a CIRCUITPY drive, or into a zip file."""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from patience_tools.install.archive import README, write_zip, zip_tree
from patience_tools.install.bootout import read_firmware
from patience_tools.install.draft import Append, Move, Remove, Step, Write
from patience_tools.install.drive import carry_out, check_room, check_writable
from patience_tools.install.plan import LOST, plan_install
from patience_tools.install.record import RECORD
from patience_tools.install.tree import installed_tree
from patience_tools.install.volumes import find_drive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "drive", nargs="?", type=Path, metavar="DRIVE", help="the drive's path (default: find it)"
    )
    parser.add_argument(
        "--beside", action="store_true", help="leave code.py alone, for a drive with a menu of apps"
    )
    parser.add_argument(
        "--zip",
        type=Path,
        metavar="FILE",
        help="write the files to this zip, to drag over by hand; needs no drive",
    )


def run(args: argparse.Namespace) -> int:
    if args.drive or not args.zip:
        _install(args.drive or find_drive(), args.beside)
    if args.zip:
        write_zip(args.zip, zip_tree(installed_tree(), args.beside))
        print(f"Wrote {args.zip}. Unpack it, and follow its {README}.")
    return 0


def _install(drive: Path, beside: bool) -> None:
    firmware = read_firmware(drive)
    if firmware.newer:
        print(
            f"warning: CircuitPython {firmware.version} is newer than this game knows."
            " If the game does not start, put version 10 on the board.",
            file=sys.stderr,
        )
    plan = plan_install(drive, installed_tree(), beside, firmware.newer, firmware.small_drive)
    where = f"{drive} ({firmware.board}, CircuitPython {firmware.version})"
    # An earlier run may have been cut off before it could say so.
    for now, was in plan.record.set_aside.items():
        if Move(was, now) not in plan.steps:
            print(f"Your earlier {was} is kept as {now}.")
    if not plan.steps:
        print(f"Pocket Patience on {where} is up to date.")
        return
    check_writable(drive)
    check_room(drive, plan.steps)
    carry_out(drive, plan.steps, _report)
    kinds = [type(step) for step in plan.steps if step.path != RECORD]
    written, removed = kinds.count(Write), kinds.count(Remove)
    print(f"Installed Pocket Patience on {where}. Files written: {written}; removed: {removed}.")
    if beside:
        print("Start it from your menu with:\n    from patience import main\n    main.run()")
    print("Eject the drive before you unplug the board or switch it off, then press reset.")


def _report(step: Step) -> None:
    match step:
        case Move(path, new_path):
            tqdm.write(f"Your {path} is now {new_path}.")
        case Append(path, padding) if padding.startswith(LOST):
            tqdm.write(
                f"{path} was cut short, and has been padded. The game will report it as damaged,"
                " and go on from the newest save that is left."
            )
    sys.stdout.flush()
