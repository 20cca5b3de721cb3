"""`patience install`: puts the game on a CIRCUITPY drive, or into a zip file."""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from patience_tools.install import advice, library
from patience_tools.install.archive import README, write_zip, zip_tree
from patience_tools.install.bootfile import claims_drive
from patience_tools.install.bootout import BOOT_OUT, read_firmware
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
        "--beside", action="store_true", help="add no code.py or boot.py, for a drive with a menu"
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
            f"warning: CircuitPython {firmware.version} is newer than this game knows. If it does"
            " not start, or the screen says 'incompatible .mpy file', put version 10 on the board.",
            file=sys.stderr,
        )
    tree = source_tree() if source else installed_tree()
    plan = plan_install(drive, tree, beside, firmware.small_drive)
    where = f"{drive} ({firmware.board}, CircuitPython {firmware.version})"
    # An earlier run may have been cut off before it could say so.
    for now, was in plan.record.set_aside.items():
        if Step("move", was, new_path=now) not in plan.steps:
            print(f"Your earlier {was} is kept as {now}.")
    if plan.steps:
        check_writable(drive)
        hint = ". Source takes much more room than bytecode, so you might leave out --source"
        check_room(drive, plan.steps, hint if source else "")
        carry_out(drive, plan.steps, _report)
        written = {step.path for step in plan.steps if step.action == "write"} - {RECORD, BOOT_OUT}
        removed = {step.path for step in plan.steps if step.action == "remove"} - written
        print(
            f"Installed Pocket Patience on {where}."
            f" Files written: {len(written)}; removed: {len(removed)}."
        )
    else:
        print(f"Pocket Patience on {where} is up to date.")
    place = library.find(plan.files)
    if place and (fault := library.fault(plan.files, place)):
        print(
            f"Your {place} was left as it is, and the game does without it: {fault}."
            " `circup install adafruit_display_text` brings a current one."
        )
    if beside:
        print("Start it from your menu with:\n    from patience import main\n    main.run()")
    claimed = claims_drive(plan.files)
    if not claimed:
        print(advice.lines_to_add(plan.files))
    if plan.steps:
        print(advice.after_install(drive, claimed))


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
