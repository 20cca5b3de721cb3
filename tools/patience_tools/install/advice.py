"""Tells the owner how to get the drive from the game, and give it back, in their board's words."""

from collections.abc import Mapping
from pathlib import Path

from patience_tools.errors import UserError
from patience_tools.firmware.boardspecs import PICOS, spec
from patience_tools.install.bootfile import LINES, boot_file, claims_drive, mentions
from patience_tools.install.bootout import RESTART, read_firmware
from patience_tools.install.tree import BOOT, BOOT_FILES, PACKAGE

_BY_BUTTON = "press reset, and press it again while the light blinks yellow"
_AT_CONSOLE = "at the serial console, press Ctrl-C and Enter, and run"
_LEND = "from patience.boot import lend_drive; lend_drive()"
_BY_CONSOLE = (
    f"{_AT_CONSOLE}\n"
    "    import microcontroller as m; m.on_next_reset(m.RunMode.SAFE_MODE); m.reset()"
)


def _words(drive: Path) -> tuple[str, str, str]:
    """The board's Select button, how to restart it, and how to start it in safe mode."""
    try:
        facts = spec(read_firmware(drive).board)
    except UserError:  # `uninstall` takes any board
        return "Select", RESTART, _BY_CONSOLE
    safe_mode = _BY_BUTTON if facts["chip"] == "samd51" else _BY_CONSOLE
    return facts["select"], facts["restart"], safe_mode


def _how_to_free(drive: Path) -> str:
    select, restart, _ = _words(drive)
    also = " (on a Pico-LCD-1.3, that is Y)" if _is_home_wired(drive) else ""
    return (
        f"hold {select} on the board, {restart}, and keep holding {select} until the game"
        f' shows{also}. Or choose "Drive to computer" in the game\'s Settings'
    )


def _is_home_wired(drive: Path) -> bool:
    try:
        return read_firmware(drive).board in PICOS
    except UserError:
        return False


def locked(drive: Path) -> UserError:
    _, restart, safe_mode = _words(drive)
    files = {name: (drive / name).read_bytes() for name in BOOT_FILES if (drive / name).is_file()}
    boot = boot_file(files)
    undo = f"Undo that, or start in safe mode, which skips it: {safe_mode}"
    if boot and mentions(files[boot], b"remount"):
        advice = f"Your {boot} locks it, with storage.remount. {undo}"
    elif claims_drive(files) and (drive / PACKAGE).is_dir():
        advice = f"The game holds it, to save every move. To free it, {_how_to_free(drive)}."
        advice += " Then try again"
        if _is_home_wired(drive):
            advice += f". If its buttons do not work yet: {_AT_CONSOLE}\n    {_LEND}"
    else:
        advice = (
            "The game holds the drive once it has saved there"
            if (drive / PACKAGE).is_dir()
            else "A program on the board, or this computer, has locked it"
        ) + f". With the board on this computer, {restart}, and try again"
        if boot:
            advice += f". If it stays so, your {boot} may lock it. {undo}"
    return UserError(f"{drive} is read-only. {advice}")


def lines_to_add(files: Mapping[str, bytes]) -> str:
    """For a drive on which no boot.py gives it to the game."""
    boot = boot_file(files)
    if boot is None:
        place = f"make a {BOOT} with these lines"
    elif boot == BOOT:
        place = f"add these lines at the end of your {BOOT}, which was left as it is"
    else:
        place = f"rename your {boot} to {BOOT}, and add these lines at its end"
    return (
        f"To have every move saved while the board is on a computer, {place}:\n{LINES}\n"
        "Keep the power on for a few seconds at the next start, when the board may write to the"
        " drive."
    )


def after_install(drive: Path, claimed: bool) -> str:
    text = f"Eject the board's drive, then {_words(drive)[1]}, and wait until it has started."
    if claimed:
        text += (
            "\nThe game then keeps the drive, and a computer sees it read-only. For the next"
            f" update, {_how_to_free(drive)}."
        )
        if _is_home_wired(drive):
            text += "\nIf its screen or buttons need a settings.toml, write that before you eject."
    return text
