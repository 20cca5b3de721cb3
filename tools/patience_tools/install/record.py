"""The installer's note on a drive of what it put there, and of what it moved."""

import json
import zlib
from dataclasses import asdict, dataclass, field
from pathlib import Path

from patience_tools.errors import UserError
from patience_tools.install.tree import PACKAGE

RECORD = "patience-install.json"
# A zip has its own, because copying it over a drive must not erase what was set aside.
ZIP_RECORD = f"{PACKAGE}/zip.json"


@dataclass
class Record:
    files: dict[str, str] = field(default_factory=dict)  # checksums; two during an upgrade
    set_aside: dict[str, str] = field(default_factory=dict)  # where it is: where it was
    folders: list[str] = field(default_factory=list)  # that the drive did not have before

    def encode(self) -> bytes:
        return json.dumps(asdict(self), indent=0).encode() + b"\n"


def checksum(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"


def read_record(file: Path) -> Record | None:
    if not file.exists():
        return None
    try:
        match json.loads(file.read_bytes()):
            case {"files": dict(files), "set_aside": dict(moved), "folders": list(folders)} if all(
                isinstance(text, str) for text in (*files.values(), *moved.values(), *folders)
            ):
                return Record(files, moved, folders)
        reason = "it is not what the installer wrote"
    except (ValueError, RecursionError) as error:
        reason = str(error)
    raise UserError(
        f"{file} is damaged: {reason}. Delete it and run the same command again;"
        " a file that the installer then does not recognise is kept"
    )
