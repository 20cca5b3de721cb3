"""Tells the game's files on a drive from the owner's, and moves the owner's away and back."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath

from patience_tools.errors import UserError
from patience_tools.install.archive import README
from patience_tools.install.bootout import BOOT_OUT
from patience_tools.install.draft import Draft, within
from patience_tools.install.library import LIBRARY, LIBRARY_FORMS, TICKS_FORMS, forms
from patience_tools.install.record import RECORD, ZIP_RECORD, Record, checksum, read_record
from patience_tools.install.tree import BOOT, BOOT_FILES, PACKAGE, Tree

SET_ASIDE = "set-aside"
PARTIAL = "patience.tmp"  # a file has this name until all of it is written
RIVALS = forms("patience", PACKAGE)  # the firmware imports only one of these
SELFTEST = ["selftest.py", "selftest.mpy"]
MOVABLE = ["code.py", "code.txt", *SELFTEST, *RIVALS, *LIBRARY_FORMS]

# Version 0.1.0 kept no record. Its modules have a stamp, and these are its other files' checksums.
_UNSTAMPED = """
    005de7c7 0082fd78 0e902c3f 1ac083c5 1bb3d006 249f5045 2e559491 2fcaf48a 3357cbac 400be90b
    40da7a79 48068d87 5e23e4c7 614bf414 63f667ce 65f26a1c 693b35b2 7acd0a3e 7ba2ef0f 84f343a4
    88c9952a 9dc58823 a1eaf376 bfb443b7 c1d961e0 ed725236
""".split()
_STAMP = b"# Stripped for the board by Pocket Patience's installer. Checksum "


class Guest(Draft):
    """A draft that knows whose each file is."""

    def __init__(self, drive: Path, game: Tree) -> None:
        for path in ("lib", SET_ASIDE, PACKAGE, LIBRARY):
            check_place(drive / path, folder=True)
        for path in (RECORD, PARTIAL):
            check_place(drive / path, folder=False)
        places = ["lib", *MOVABLE, *TICKS_FORMS, *BOOT_FILES, BOOT_OUT]
        super().__init__(drive, [*places, SET_ASIDE, README, RECORD, PARTIAL])
        record = read_record(drive / RECORD)
        self._game = game
        self._lists = [found for found in (record, read_record(drive / ZIP_RECORD)) if found]
        self.owns_package = self._owns_package()
        if self.has(PACKAGE) and not self.owns_package:
            self._game = {}  # the owner's copy of our source, and so its code.py is theirs too
        self.record = record or self._guess_record()
        # The record is written before its moves are made, and the owner may have undone some.
        moved = self.record.set_aside.items()
        self.record.set_aside = {
            now: was for now, was in moved if now.startswith(SET_ASIDE + "/") and self.has(now)
        }
        if PARTIAL in self.files:
            self.remove(PARTIAL)

    def owns(self, path: str) -> bool:
        """Whether an installer wrote that file, and nobody has changed it since."""
        same = self.files.get(path) == self._game.get(path)
        if path == BOOT and self._lists:
            same = False  # a copy that the owner made was never set aside, so it must stay
        return path in self.files and (same or self._written(path))

    def _written(self, path: str) -> bool:
        crc = checksum(self.files[path])
        listed = any(crc in record.files.get(path, "").lower().split() for record in self._lists)
        released = self._stamped(path) or within(path, PACKAGE) and crc in _UNSTAMPED
        return listed or released or path == ZIP_RECORD

    def _stamped(self, path: str) -> bool:
        stamp, _, code = self.files[path].partition(b"\n")
        return stamp == _STAMP + checksum(code).encode()

    def own_files(self) -> list[str]:
        theirs = [SET_ASIDE] if self.owns_package else [SET_ASIDE, *RIVALS]
        return [p for p in self.files if self.owns(p) and not any(within(p, t) for t in theirs)]

    def _owns_package(self) -> bool:
        files = self.under(PACKAGE)
        # Data or plain source proves nothing: the owner's own copy of the repository has the same.
        modules = [path for path in files if path.endswith((".py", ".mpy")) and self.owns(path)]
        if any(path.endswith(".mpy") or self._written(path) for path in modules):
            return True
        return bool(modules or RECORD in self.files) and all(map(self.owns, files))

    def _guess_record(self) -> Record:
        if not (self.owns_package or self.owns("code.py")):
            return Record()
        moved = {f"{SET_ASIDE}/{path}": path for path in MOVABLE}
        return Record({}, moved, [LIBRARY, SET_ASIDE, f"{SET_ASIDE}/lib"])

    def set_aside(self, path: str, folder: str = SET_ASIDE) -> None:
        first = name = PurePosixPath(folder, path)
        number = 1
        while self.has(str(name)):
            number += 1
            name = first.with_stem(f"{first.stem}-{number}")
        before = set(self.folders)
        self.move(path, str(name))
        self.record.set_aside[str(name)] = path
        self.record.folders += sorted((self.folders - before) & set(map(str, name.parents)))

    def put_back(self, paths: list[str]) -> None:
        """The first that was set aside from each of these places, if the place is free."""
        for now, was in list(self.record.set_aside.items()):
            if was in paths and not self.has(was):
                self.move(now, was)
                del self.record.set_aside[now]

    def clear_package(self, keep: Tree, part: Callable[[str], object] = bool) -> None:
        """Leave in that part of our folder only our own files, and of those only `keep`'s."""
        for path in filter(part, self.under(PACKAGE)):
            if not self.owns(path):
                self.set_aside(path, f"{SET_ASIDE}/changed")
        for path in sorted(filter(part, self.under(PACKAGE)), key=lambda path: path == ZIP_RECORD):
            if path not in keep:
                self.remove(path)
        self.prune([folder for folder in self.folders if within(folder, PACKAGE)])

    def remove_cut_down_library(self) -> None:
        """Version 0.1.0 installed two stripped modules of it, and a licence."""
        stamped = [path for path in self.under(LIBRARY) if self._stamped(path)]
        licence = f"{LIBRARY}/LICENSE"
        if stamped and checksum(self.files.get(licence, b"")) in _UNSTAMPED:
            self.remove(licence)
        for path in stamped:
            self.remove(path)
        if stamped or LIBRARY in self.record.folders:
            self.prune([LIBRARY])

    def owns_library(self) -> bool:
        """One changed or added file makes all of it the owner's, so that it stays whole."""
        return all(map(self.owns, self.under(LIBRARY)))

    def clear_library(self, keep: Tree) -> None:
        """Remove our copy of the library, but for the files that `keep` has."""
        for path in (*self.under(LIBRARY), *TICKS_FORMS):
            if self.owns(path) and path not in keep:
                self.remove(path)


def check_place(place: Path, folder: bool) -> None:
    if place.is_symlink() or place.exists() and place.is_dir() != folder:
        kind = "folder" if folder else "file"
        raise UserError(f"{place} is in the way of a {kind} of that name; rename or remove it")
