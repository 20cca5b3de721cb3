"""`patience install`: puts the game on a CIRCUITPY drive, or into a zip file."""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from patience_tools.install.archive import README, write_zip, zip_tree
from patience_tools.install.bootout import read_firmware
from patience_tools.install.draft import Step
from patience_tools.install.drive import carry_out, check_room, check_writable
from patience_tools.install.plan import LOST, plan_install
from patience_tools.install.record import RECORD
from patience_tools.install.tree import installed_tree, source_tree
from patience_tools.install.volumes import find_drive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "drive", nargs="?", type=Path, metavar="DRIVE", help="the drive's path (default: find it)"
    )
    parser.add_argument(
        "--beside", action="store_true", help="leave code.py alone, for a drive with a menu of apps"
    )
    parser.add_argument(
        "--source", action="store_true", help="install readable .py files in place of bytecode"
    )
    parser.add_argument(
        "--zip",
        type=Path,
        metavar="FILE",
        help="write the files to this zip, to drag over by hand; needs no drive",
    )


def run(args: argparse.Namespace) -> int:
    if args.drive or not args.zip:
        _install(args.drive or find_drive(), args.beside, args.source)
    if args.zip:
        tree = source_tree() if args.source else installed_tree()
        write_zip(args.zip, zip_tree(tree, args.beside))
        print(f"Wrote {args.zip}. Unpack it, and follow its {README}.")
    return 0


def _install(drive: Path, beside: bool, source: bool) -> None:
    firmware = read_firmware(drive)
    if firmware.newer:
        print(
            f"warning: CircuitPython {firmware.version} is newer than this game knows, so it gets"
            " source, not bytecode. If the game does not start, put version 10 on the board.",
            file=sys.stderr,
        )
    tree = source_tree() if source or firmware.newer else installed_tree()
    plan = plan_install(drive, tree, beside, firmware.newer, firmware.small_drive)
    where = f"{drive} ({firmware.board}, CircuitPython {firmware.version})"
    # An earlier run may have been cut off before it could say so.
    for now, was in plan.record.set_aside.items():
        if Step("move", was, new_path=now) not in plan.steps:
            print(f"Your earlier {was} is kept as {now}.")
    if not plan.steps:
        print(f"Pocket Patience on {where} is up to date.")
        return
    check_writable(drive)
    advice = "put CircuitPython 10 on the board" if firmware.newer else "leave out --source"
    advice = f". Source takes much more room than bytecode, so you might {advice}"
    check_room(drive, plan.steps, advice if source or firmware.newer else "")
    carry_out(drive, plan.steps, _report)
    kinds = [step.action for step in plan.steps if step.path != RECORD]
    written, removed = kinds.count("write"), kinds.count("remove")
    print(f"Installed Pocket Patience on {where}. Files written: {written}; removed: {removed}.")
    if beside:
        print("Start it from your menu with:\n    from patience import main\n    main.run()")
    print("Eject the drive before you unplug the board or switch it off, then press reset.")


def _report(step: Step) -> None:
    match step:
        case Step("move", path, new_path=new_path):
            tqdm.write(f"Your {path} is now {new_path}.")
        case Step("append", path, padding) if padding.startswith(LOST):
            tqdm.write(
                f"{path} was cut short, and has been padded. The game will report it as damaged,"
                " and go on from the newest save that is left."
            )
    sys.stdout.flush()
