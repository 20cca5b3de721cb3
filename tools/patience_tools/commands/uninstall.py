"""`patience uninstall`: takes the game off a drive, and puts back what it had set aside."""

import argparse
from pathlib import Path

from tqdm import tqdm

from patience_tools.install import library
from patience_tools.install.bootfile import claims_drive
from patience_tools.install.bootout import check_drive
from patience_tools.install.draft import Step
from patience_tools.install.drive import carry_out, check_writable
from patience_tools.install.ownership import SET_ASIDE
from patience_tools.install.plan import SAVE_FILE, plan_uninstall
from patience_tools.install.tree import installed_tree, source_tree
from patience_tools.install.volumes import find_drive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "drive", nargs="?", type=Path, metavar="DRIVE", help="the drive's path (default: find it)"
    )


def run(args: argparse.Namespace) -> int:
    drive = args.drive or find_drive()
    check_drive(drive)
    plan = plan_uninstall(drive, installed_tree() | source_tree())
    if not plan.steps:
        print(f"Pocket Patience is not installed on {drive}.")
        return 0
    check_writable(drive)
    carry_out(drive, plan.steps, _report)
    print(f"Removed Pocket Patience from {drive}.")
    if (drive / SAVE_FILE).exists():
        print(f"Your saves are still in {SAVE_FILE}.")
    returned = [step.new_path for step in plan.steps if step.action == "move"]
    for path in ("code.py", "selftest.py", library.LIBRARY):
        if path not in returned and set(plan.under(path)) & set(plan.record.files):
            print(f"{path} stays, because you have changed it.")
    if claims_drive(plan.files):
        print("Your boot.py stays. Its lines that import and call claim_drive can go.")
    if left := plan.under(SET_ASIDE):
        print("These files of yours are still set aside:", *left, sep="\n    ")
    place = library.find(plan.files)
    if place and (fault := library.fault(plan.files, place)):
        print(f"Your {place} may need installing again: {fault}.")
    print("Eject the drive before you unplug the board or switch it off.")
    return 0


def _report(step: Step) -> None:
    if step.action == "move":
        tqdm.write(f"Your {step.path} is now {step.new_path}.")
