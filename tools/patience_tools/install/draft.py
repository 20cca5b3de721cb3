"""A copy in memory of the part of a drive that concerns us. Each change to it notes a step."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath


@dataclass(frozen=True)
class Append:
    path: str
    content: bytes


@dataclass(frozen=True)
class Move:
    path: str
    new_path: str


@dataclass(frozen=True)
class Remove:
    path: str


@dataclass(frozen=True)
class Write:
    path: str
    content: bytes


Step = Append | Move | Remove | Write


def within(path: str, place: str) -> bool:
    return path == place or path.startswith(place + "/")


def _is_litter(path: str) -> bool:
    """macOS leaves these beside the files that it touches."""
    name = path.rpartition("/")[2]
    return name.startswith("._") or name == ".DS_Store"


class Draft:
    def __init__(self, drive: Path, places: Iterable[str]) -> None:
        self.steps: list[Step] = []
        self.files: dict[str, bytes] = {}
        self.folders: set[str] = set()
        self._litter: set[str] = set()
        for place in places:
            for found in (drive / place, *sorted((drive / place).rglob("*"))):
                path = found.relative_to(drive).as_posix()
                if found.is_dir() and not found.is_symlink():
                    self.folders.add(path)
                elif _is_litter(path):
                    self._litter.add(path)
                elif found.is_symlink() or found.exists():
                    self.files[path] = found.read_bytes() if found.is_file() else b""

    def has(self, path: str) -> bool:
        return path in self.files or path in self.folders

    def under(self, place: str) -> list[str]:
        return sorted(path for path in self.files if within(path, place))

    def write(self, path: str, content: bytes) -> None:
        if self.files.get(path) != content:
            self.steps.append(Write(path, content))
            self.files[path] = content
            self._make_parents(path)

    def remove(self, path: str) -> None:
        self.steps.append(Remove(path))
        del self.files[path]

    def move(self, path: str, new_path: str) -> None:
        def renamed(old: str) -> str:
            return new_path + old.removeprefix(path) if within(old, path) else old

        self.steps.append(Move(path, new_path))
        self.files = {renamed(old): content for old, content in self.files.items()}
        self.folders = set(map(renamed, self.folders))
        self._litter = set(map(renamed, self._litter))
        self._make_parents(new_path)

    def prune(self, folders: Iterable[str]) -> None:
        """Remove those of the folders that are empty but for litter."""
        for folder in sorted(self.folders.intersection(folders), reverse=True):
            if not any(path.startswith(folder + "/") for path in (*self.files, *self.folders)):
                litter = {path for path in self._litter if within(path, folder)}
                self.steps += map(Remove, (*sorted(litter), folder))
                self._litter -= litter
                self.folders.remove(folder)

    def _make_parents(self, path: str) -> None:
        self.folders.update(map(str, PurePosixPath(path).parents[:-1]))
