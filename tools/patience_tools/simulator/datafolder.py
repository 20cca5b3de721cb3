"""Keeps a board's flash in a folder of the PC, as the plain bytes that the board would hold."""

import os
from pathlib import Path

import platformdirs

from patience_tools.errors import UserError

USUAL_FOLDER = platformdirs.user_data_dir("pocket-patience", appauthor=False)
SAVE = "save/slots.bin"
NVM = "nvm.bin"
SETTINGS = "settings.toml"
REPLACED = "replaced"  # the folder for records of games that `patience play` replaced
_LARGEST = 512 * 1024


class DataFolder:
    """A file is either replaced whole or patched in place, so a kill never leaves half of one."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self, name: str) -> bytes | None:
        try:
            with open(self._path / name, "rb") as file:
                data = file.read(_LARGEST + 1)
        except FileNotFoundError:
            return None
        if len(data) > _LARGEST:
            raise UserError(f"{self._path / name} is too large to be the game's; move it away")
        return data

    def replace(self, name: str, data: bytes) -> None:
        target = self._path / name
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_suffix(".new")
        with open(draft, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)

    def patch(self, name: str, offset: int, data: bytes) -> None:
        with open(self._path / name, "r+b") as file:
            file.seek(offset)
            file.write(data)

    def remove(self, name: str) -> None:
        (self._path / name).unlink(missing_ok=True)
