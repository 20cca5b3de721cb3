"""`patience install`: puts the game on a CIRCUITPY drive, or into a zip file."""

import argparse
from pathlib import Path

from patience_tools.install.bootout import read_firmware
from patience_tools.install.drive import install, write_zip
from patience_tools.install.plan import Remove, SetAside, Write
from patience_tools.install.tree import installed_tree
from patience_tools.install.volumes import find_drive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "drive", nargs="?", type=Path, metavar="DRIVE", help="the drive's path (default: find it)"
    )
    parser.add_argument(
        "--zip",
        type=Path,
        metavar="FILE",
        help="write the files to this zip, to drag over by hand; needs no drive",
    )


def run(args: argparse.Namespace) -> int:
    if args.drive or not args.zip:
        _install(args.drive or find_drive())
    if args.zip:
        write_zip(args.zip, installed_tree())
        print(
            f"Wrote {args.zip}. Unpack it, and copy lib and selftest.py to the drive, then"
            " code.py. Move your own code.py or code.txt away first."
        )
    return 0


def _install(drive: Path) -> None:
    firmware = read_firmware(drive)
    steps = install(drive, installed_tree())
    where = f"{drive} ({firmware.board}, CircuitPython {firmware.version})"
    if not steps:
        print(f"Pocket Patience on {where} is up to date.")
        return
    for step in steps:
        if isinstance(step, SetAside):
            print(f"Your {step.path} is now {step.new_path}.")
    written, removed = (sum(isinstance(step, kind) for step in steps) for kind in (Write, Remove))
    print(f"Installed Pocket Patience on {where}. Files written: {written}; removed: {removed}.")
    print("Eject the drive before you unplug the board or switch it off, then press reset.")
