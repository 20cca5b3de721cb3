"""What differs between Linux, macOS and Windows: where drives appear, and how to ask about one."""

import ctypes
import os
import re
import shutil
import string
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from patience_tools.errors import UserError
from patience_tools.install.bootout import BOOT_OUT

_LINUX_FOLDERS = ("media/*", "media/*/*", "run/media/*/*", "mnt/*", "mnt/chromeos/removable/*")
_FAIL_QUIETLY = 1  # or Windows opens a dialog for every empty card reader
_READ_ONLY_VOLUME = 0x80000


class Volume(NamedTuple):
    free: int  # bytes
    cluster: int
    read_only: bool


def find_drive(system: str = sys.platform, root: Path = Path("/")) -> Path:
    """The one mounted drive that has a boot_out.txt, whatever its owner has named it."""
    places = _places(system, root)
    drives = sorted({place.resolve() for place in places if os.path.isfile(place / BOOT_OUT)})
    if not drives:
        raise UserError(
            "found no CIRCUITPY drive. Plug the board in with a data cable and switch it on,"
            " or add the drive's path to the command"
        )
    if len(drives) > 1:
        raise UserError(
            f"found several drives: {', '.join(map(str, drives))}. Add one to the command"
        )
    return drives[0]


def _places(system: str, root: Path) -> list[Path]:
    if system == "win32":
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetErrorMode(_FAIL_QUIETLY)
        return [root / f"{letter}:/" for letter in string.ascii_uppercase]
    places: list[Path] = []
    for pattern in ("Volumes/*",) if system == "darwin" else _LINUX_FOLDERS:
        with suppress(OSError):
            places += root.glob(pattern)
    with suppress(OSError):
        for line in os.fsdecode((root / "proc/mounts").read_bytes()).splitlines():
            _, place, kind = line.split(" ")[:3]
            if kind in ("vfat", "msdos"):
                place = re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), place)
                places.append(root / place.lstrip("/"))
    return places


def volume_of(drive: Path) -> Volume:
    free = shutil.disk_usage(drive).free
    if sys.platform == "win32":
        kernel, root = ctypes.windll.kernel32, drive.resolve().anchor
        sectors, sector, flags = ctypes.c_ulong(8), ctypes.c_ulong(512), ctypes.c_ulong(0)
        kernel.GetDiskFreeSpaceW(root, ctypes.byref(sectors), ctypes.byref(sector), None, None)
        kernel.GetVolumeInformationW(root, None, 0, None, None, ctypes.byref(flags), None, 0)
        return Volume(free, sectors.value * sector.value, bool(flags.value & _READ_ONLY_VOLUME))
    facts = os.statvfs(drive)
    writable = os.access(drive, os.W_OK) and drive.stat().st_mode & 0o222
    return Volume(free, facts.f_frsize, bool(facts.f_flag & os.ST_RDONLY) or not writable)
