"""Reads boot_out.txt, where the firmware says what it is, and refuses what is unsupported."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from patience.boards import BOARDS
from patience_tools.errors import UserError

BOOT_OUT = "boot_out.txt"
RESTART = "restart it with its reset button, its switch or its plug"  # whichever board it is
_OLDEST = (9, 2)
_NEWEST_MAJOR = 10
_SMALL_DRIVE = "raspberry_pi_pico_w"  # its radio firmware leaves it 490 KB
_BANNER = re.compile(r"Adafruit\s+CircuitPython\s+((\d{1,4})\.(\d{1,4})[\w.+-]*)", re.IGNORECASE)
_BOARD_ID = re.compile(r"^[^\S\n]*Board\s+ID\s*:[^\S\n]*(\S+)", re.IGNORECASE | re.MULTILINE)
# Exactly as the firmware's main.c writes it. A board with a radio adds its MAC address.
_UNTOUCHED = re.compile(
    rb"(Adafruit CircuitPython [^\r\n]+\r\nBoard ID:\w+\r\n"
    rb"UID:[0-9A-F]+\r\n(?:MAC[:0-9A-F]+\r\n)?)"
    rb"(?:boot\.(?:py|txt)([^\r\n]+:\r\n).*)?",
    re.DOTALL,
)


class Firmware(NamedTuple):
    board: str
    version: str
    newer: bool  # than any that the game was checked against
    small_drive: bool


def check_drive(drive: Path) -> None:
    if drive.is_symlink():
        drive.stat()  # says what is wrong with a link that leads nowhere, or to itself
    if not drive.is_dir():
        raise UserError(f"{drive} is not a folder" if drive.exists() else f"{drive} does not exist")
    if not (drive / BOOT_OUT).is_file():
        if (drive / "INFO_UF2.TXT").exists():
            raise UserError(
                f"{drive} is a bootloader's drive, not a CIRCUITPY drive. If the board has"
                f" CircuitPython, {RESTART}. If not, copy that onto it from circuitpython.org"
            )
        raise UserError(f"{drive} is not a CIRCUITPY drive: it has no {BOOT_OUT}")


def read_firmware(drive: Path) -> Firmware:
    check_drive(drive)
    file = drive / BOOT_OUT
    data = file.read_bytes()
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # What boot.py printed comes last, and may be anything.
    text = "\n".join(data.decode("utf-16" if wide else "utf-8-sig", "replace").splitlines())
    again = f"To have the board write it again, {RESTART}"
    banner = _BANNER.search(text)
    if not banner:
        raise UserError(f"{file} names no CircuitPython version. {again}")
    version = int(banner[2]), int(banner[3])
    if version < _OLDEST:
        raise UserError(
            f"CircuitPython {banner[1]} is not supported. Put version 9.2 or 10 on the board,"
            " from circuitpython.org"
        )
    line = _BOARD_ID.search(text)
    if not line:
        raise UserError(f"{file} has no Board ID line. {again}")
    if (board := line[1].lower()) not in BOARDS:
        raise UserError(
            f"the board {line[1][:60]!r} is not supported. The game runs on {', '.join(BOARDS)};"
            " hardware/README.md says how to add another"
        )
    return Firmware(board, banner[1], version[0] > _NEWEST_MAJOR, board == _SMALL_DRIVE)


def next_boot_out(data: bytes, with_boot: bool) -> bytes | None:
    """What the firmware will want there, with a silent boot.py or with none; None if unknown."""
    match = _UNTOUCHED.fullmatch(data)
    if not match:
        return None
    # The word is in the firmware's language, which nothing else on the drive tells.
    heading = b"boot.py" + (match[2] or b" output:\r\n")
    return match[1] + heading if with_boot else match[1]
