"""Lists the steps that put the game on a drive, or take it off. It changes nothing.

The record is written before the steps that it tells of, so planning again after an interruption
finishes either job.
"""

import re
import shutil
from dataclasses import replace
from pathlib import Path

from patience.storage import FILE_SIZE, SMALL_FILE_SIZE
from patience_tools.errors import UserError
from patience_tools.install import bootfile, library
from patience_tools.install.archive import README
from patience_tools.install.draft import Step, within
from patience_tools.install.library import LIBRARY, LIBRARY_FORMS, TICKS_FORMS
from patience_tools.install.ownership import (
    MOVABLE,
    RIVALS,
    SELFTEST,
    SET_ASIDE,
    Guest,
    check_place,
)
from patience_tools.install.record import RECORD, checksum
from patience_tools.install.tree import BOOT, PACKAGE, Tree, game_files, is_compiled
from patience_tools.simulator.wiring import rewired

SAVE_FILE = "save/slots.bin"
SAVE_SIZE = FILE_SIZE
_LARGE_ART = re.compile("/data/(.+/)?large/")
# The first module that `app` imports inside its crash handler. While it is missing, the game
# says to install again, and so never runs as a mixture of two versions.
_GATE = re.compile(rf"{PACKAGE}/drawing/stage\.m?py")
# What it needs in order to say so.
_EARLY = re.compile(
    rf"{PACKAGE}/(((drawing/)?__init__|app|boot|buttons|files|host|main)\.m?py|(boards|crash)/.+)"
)
_ROOM_FOR_SOURCE = 1200 * 1024  # beside a full save file. A Pico's drive has less.
LOST = b"\x55"  # pads a save that was cut short; zeros would pass for slots never used


def plan_install(drive: Path, tree: Tree, beside: bool = False, small: bool = False) -> Guest:
    """A `small` drive gets a shorter save file, and only the small art."""
    if small and _has_large_screen(drive):
        raise UserError(
            "this drive is too small for a 240x240 screen's art. A Pico or Pico 2 has room"
        )
    game = {p: data for p, data in game_files(tree).items() if not (small and _LARGE_ART.search(p))}
    guest = Guest(drive, game)
    record = guest.record
    before = {path: checksum(guest.files[path]) for path in guest.own_files()}
    record.folders += {"lib", LIBRARY} - guest.folders

    written = _provide_library(guest, library.library_files(is_compiled(tree)))
    guest.prune(folder for folder in record.folders if within(folder, SET_ASIDE))
    if not beside or all(map(guest.owns, filter(guest.has, SELFTEST))):
        written += _take_place(guest, SELFTEST, game)
    if not beside and guest.owns("code.py"):
        guest.write("code.py", game["code.py"])  # it speaks up if even the crash screen fails
    written += _provide_package(guest, {p: data for p, data in game.items() if within(p, PACKAGE)})
    if beside or bootfile.owner_has_one(guest):
        bootfile.remove_ours(guest)
    else:
        bootfile.add_ours(guest, game[BOOT])
        written.append(BOOT)
    # The board restarts after any write, so the owner's program stays until ours can run.
    if not beside:
        written += _take_place(guest, ["code.txt", "code.py"], game)

    after = {path: checksum(content) for path, content in sorted(guest.files.items())}
    record.files = {p: crc for p, crc in after.items() if p in written or before.get(p) == crc}
    record.folders = sorted(set(record.folders))
    if guest.steps:
        _note_first(guest, before)
    guest.write(RECORD, record.encode())
    # First, while the free space is in one piece: the slots rely on lying where they seem to.
    cramped = not is_compiled(tree) and shutil.disk_usage(drive).total < _ROOM_FOR_SOURCE
    guest.steps[:0] = _fill_save(drive, small or cramped)
    return guest


def _has_large_screen(pico: Path) -> bool:
    settings = pico / "settings.toml"
    toml = settings.read_bytes() if settings.is_file() else b""
    return rewired("raspberry_pi_pico", toml).get("SCREEN") == "ST7789"


def _take_place(guest: Guest, rivals: list[str], game: Tree) -> list[str]:
    """Of these files the firmware would use only one, so leave only the game's."""
    for rival in filter(guest.has, rivals):
        if not guest.owns(rival):
            guest.set_aside(rival)
        elif rival not in game:
            guest.remove(rival)
    ours = [path for path in rivals if path in game]
    for path in ours:
        guest.write(path, game[path])
    return ours


def _provide_package(guest: Guest, files: Tree) -> list[str]:
    for path in filter(guest.has, RIVALS):
        if not (path == PACKAGE and guest.owns_package):
            guest.set_aside(path)
    if files != {path: guest.files[path] for path in guest.under(PACKAGE)}:
        guest.clear_package({}, _GATE.fullmatch)
    guest.clear_package(files, _EARLY.fullmatch)
    for path in sorted(filter(_EARLY.fullmatch, files)):
        guest.write(path, files[path])
    guest.clear_package(files, lambda path: not _EARLY.fullmatch(path))
    for path in sorted(files, key=lambda path: (bool(_GATE.fullmatch(path)), path)):
        guest.write(path, files[path])
    return list(files)


def _note_first(guest: Guest, before: dict[str, str]) -> None:
    """Start with a record that is true at every step."""
    record = guest.record
    files = {
        path: " ".join(sorted({*before.get(path, "").split(), *record.files.get(path, "").split()}))
        for path in sorted(before | record.files)
    }
    moves = [step for step in guest.steps if step.action == "move"]
    returning = {move.path: move.new_path for move in moves if move.new_path in LIBRARY_FORMS}
    content = replace(record, files=files, set_aside=returning | record.set_aside).encode()
    if guest.files.get(RECORD) != content:
        guest.write(RECORD, content)
        guest.steps.insert(0, guest.steps.pop())


def _provide_library(guest: Guest, files: Tree) -> list[str]:
    """Add the library, unless the owner has one. Returns the files that are our doing."""
    guest.remove_cut_down_library()
    guest.put_back(LIBRARY_FORMS)
    for path in (*guest.under(LIBRARY), *TICKS_FORMS):
        # The owner has copied the other form over ours, and one would hide the other.
        twins = library.forms(path.rpartition(".")[0])[1:]
        if guest.owns(path) and any(guest.has(twin) and not guest.owns(twin) for twin in twins):
            guest.remove(path)
    place = library.find(guest.files)
    if place and not (place == LIBRARY and guest.owns_library()):
        return []
    if any(guest.has(path) and not guest.owns(path) for path in TICKS_FORMS):
        files = {path: content for path, content in files.items() if path not in TICKS_FORMS}
    guest.clear_library(keep=files)
    for path, content in files.items():
        guest.write(path, content)
    return list(files)


def _fill_save(drive: Path, small: bool) -> list[Step]:
    file = drive / SAVE_FILE
    check_place(file.parent, folder=True)
    check_place(file, folder=False)
    content = file.read_bytes() if file.exists() else b""
    few_slots = len(content) == SMALL_FILE_SIZE or small and len(content) < SMALL_FILE_SIZE
    size = SMALL_FILE_SIZE if few_slots else FILE_SIZE
    padding = (LOST if any(content) else b"\0") * (size - len(content))
    return [Step("append", SAVE_FILE, padding, old_size=len(content) or None)] if padding else []


def plan_uninstall(drive: Path, tree: Tree) -> Guest:
    guest = Guest(drive, game_files(tree))
    bootfile.remove_ours(guest)
    for path in ("code.py", *SELFTEST, README):
        if guest.owns(path):
            guest.remove(path)
    if guest.owns_package and not guest.has(RECORD):
        guest.write(RECORD, guest.record.encode())
    guest.remove_cut_down_library()
    if guest.owns_library():
        guest.clear_library(keep={})
        guest.prune({LIBRARY}.intersection(guest.record.folders))
    if guest.owns_package:
        guest.clear_package(keep={})
    # code.py comes last, so that it finds what it imports.
    guest.put_back([path for path in MOVABLE if not path.startswith("code.")])
    guest.put_back(MOVABLE)
    guest.prune(guest.record.folders)
    if guest.has(RECORD):
        guest.remove(RECORD)
    return guest
