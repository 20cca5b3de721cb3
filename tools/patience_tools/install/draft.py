"""A copy in memory of the part of a drive that concerns us. Each change to it notes a step."""

import os
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple


class Step(NamedTuple):
    action: Literal["append", "move", "remove", "write"]
    path: str
    content: bytes = b""
    new_path: str = ""
    old_size: int | None = None  # of the file that it changes, if there is one


def within(path: str, place: str) -> bool:
    return path == place or path.startswith(place + "/")


def is_litter(file: Path) -> bool:
    """macOS leaves these beside the files that it touches."""
    return file.name.startswith("._") or file.name == ".DS_Store"


class Draft:
    def __init__(self, drive: Path, places: Iterable[str]) -> None:
        self.steps: list[Step] = []
        self.files: dict[str, bytes] = {}
        self.folders: set[str] = set()
        for place in places:
            for found in (drive / place, *sorted((drive / place).rglob("*"))):
                path = found.relative_to(drive).as_posix()
                if found.is_dir() and not found.is_symlink():
                    self.folders.add(path)
                elif os.path.lexists(found) and not is_litter(found):
                    self.files[path] = found.read_bytes() if found.is_file() else b""

    def has(self, path: str) -> bool:
        return path in self.files or path in self.folders

    def under(self, place: str) -> list[str]:
        return sorted(path for path in self.files if within(path, place))

    def write(self, path: str, content: bytes) -> None:
        if self.files.get(path) != content:
            old_size = len(self.files[path]) if path in self.files else None
            self.steps.append(Step("write", path, content, old_size=old_size))
            self.files[path] = content
            self._make_parents(path)

    def remove(self, path: str) -> None:
        self.steps.append(Step("remove", path, old_size=len(self.files.pop(path))))

    def move(self, path: str, new_path: str) -> None:
        def renamed(old: str) -> str:
            return new_path + old.removeprefix(path) if within(old, path) else old

        self.steps.append(Step("move", path, new_path=new_path))
        self.files = {renamed(old): content for old, content in self.files.items()}
        self.folders = set(map(renamed, self.folders))
        self._make_parents(new_path)

    def prune(self, folders: Iterable[str]) -> None:
        """Remove those of the folders that are empty but for litter."""
        for folder in sorted(self.folders.intersection(folders), reverse=True):
            if not any(path.startswith(folder + "/") for path in (*self.files, *self.folders)):
                self.steps.append(Step("remove", folder))
                self.folders.remove(folder)

    def _make_parents(self, path: str) -> None:
        self.folders.update(map(str, PurePosixPath(path).parents[:-1]))
