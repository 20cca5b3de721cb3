"""boot.py, which gives the drive to the game. The owner's is never touched."""

from collections.abc import Mapping

from patience_tools.install.bootout import BOOT_OUT, next_boot_out
from patience_tools.install.ownership import Guest
from patience_tools.install.tree import BOOT, BOOT_FILES

LINES = """\
    try:
        from patience.boot import claim_drive
        claim_drive()
    except Exception:
        pass"""


def boot_file(files: Mapping[str, bytes]) -> str | None:
    """The one that the firmware runs."""
    return next((name for name in BOOT_FILES if name in files), None)


def mentions(program: bytes, words: bytes) -> bool:
    """Outside a comment, by the same rule as `patience.boot.boot_decides`."""
    return any(words in line.partition(b"#")[0] for line in program.split(b"\n"))


def claims_drive(files: Mapping[str, bytes]) -> bool:
    return mentions(files.get(BOOT, b""), b"from patience.boot import")


def owner_has_one(guest: Guest) -> bool:
    return any(guest.has(name) and not guest.owns(name) for name in BOOT_FILES)


def add_ours(guest: Guest, program: bytes) -> None:
    guest.write(BOOT, program)
    _match_boot_out(guest, True)


def remove_ours(guest: Guest) -> None:
    if guest.owns(BOOT):
        if not owner_has_one(guest):
            _match_boot_out(guest, False)
        guest.remove(BOOT)


def _match_boot_out(guest: Guest, with_boot: bool) -> None:
    """Or the firmware rewrites it at the next start, when a power cut would ruin the drive.

    It changes only while our boot.py is there, so that either command mends an interruption.
    """
    if content := next_boot_out(guest.files.get(BOOT_OUT, b""), with_boot):
        guest.write(BOOT_OUT, content)
