"""Saves that are damaged, forged, newer or old."""

import random
import struct

import pytest

from cases import crossed, mostly_soak
from games import DATA, WINS, session_of
from patience import GAMES
from patience.session import Session
from patience_tools import presses
from patience_tools.install.plan import SAVE_FILE, SAVE_SIZE
from patience_tools.install.tree import installed_tree
from patience_tools.presses import choose
from patience_tools.record import format_record
from patience_tools.simulator import flash
from patience_tools.smallvm import machine as smallvm
from saves import (
    DAMAGED,
    at_table,
    calculation,
    fixture,
    flipped,
    forged,
    newest_at,
    played,
    progress,
    remembered,
    scene,
    screen_text,
    slot_at,
    statistics,
    switched_on,
    tap,
)

NEXT_VERSION = (4, b"\x03\x00")
MORE_GAMES = (33, bytes([len(GAMES) + 1]))
FIRST_GAME = 24 + 10 + 36  # past the header, the settings and Calculation's statistics


@pytest.fixture
def machine():
    """Three moves into a game, each in a save of its own."""
    with switched_on() as machine:
        machine.shell.saver.touched = True  # or the first press would have a save too
        machine.begin(calculation())
        machine.settle()
        tap(machine, "A", "A", "A")
        machine.power_off()
        yield machine


def boot_with(machine, save):
    machine.power_off()
    machine.flash.save = save
    machine.boot()
    assert machine.serial == ""
    return played(machine) and played(machine).move_count


def forge_newest(machine, offset, patch):
    return forged(machine.flash.save, newest_at(machine.flash.save), offset, patch)


def test_the_layout_is_the_documented_one(machine):
    size = -(-(24 + 10 + (36 + 160) * len(GAMES) + 12) // 512) * 512
    frame = machine.flash.save[slot_at(4) :][:size]
    assert struct.unpack_from("<4sHHI", frame) == (b"PPat", 2, size - 24, 4)
    assert forged(frame, 0, 0, b"") == frame
    assert list(frame[24:34]) == [1, 1, 1, 1, 0, 0, 4, 0, 0, len(GAMES)]
    assert struct.unpack_from("<7I", frame, 34) == (1, 0, 0, 0, 0, 0, 0)
    assert frame[FIRST_GAME - 2 :][:14] == struct.pack("<HIBHH3B", 12, 1, 0, 3, 3, 88, 88, 88)
    board = machine.module("storage")
    assert board.PATH == flash.SAVE_PATH == "/" + SAVE_FILE
    assert board.FILE_SIZE == flash.SAVE_SIZE == SAVE_SIZE


@mostly_soak("stride", [5, 1])
def test_any_damaged_byte_falls_back_to_the_save_before_and_says_so(machine, stride):
    save = machine.flash.save
    for offset in [*range(0, 100, stride), 300, 511]:
        assert boot_with(machine, flipped(save, newest_at(save) + offset)) == 2
        assert DAMAGED in screen_text(machine)


@pytest.mark.parametrize("usb", [False, True])
@pytest.mark.parametrize("lost", [1, 2, 3])
def test_damage_is_told_once(machine, usb, lost):
    save = machine.flash.save
    for sequence in range(4, 4 - lost, -1):
        save = flipped(save, slot_at(sequence) + 50)
    machine.usb = usb
    assert boot_with(machine, save) == 3 - lost and DAMAGED in screen_text(machine)
    tap(machine, "A")
    machine.boot()
    assert played(machine).move_count == 3 - lost and at_table(machine)


def test_a_half_erased_slot_takes_the_next_save(machine):
    """The firmware sees four blank bytes, and programs the block without erasing it."""
    save, at = machine.flash.save, slot_at(5)
    boot_with(machine, save[:at] + b"\xff" * 8 + save[at + 8 :])
    tap(machine, "A")
    frame = machine.flash.save[at:][:4096]
    assert frame[:4] == b"PPat" and forged(frame, 0, 0, b"") == frame
    machine.boot()
    assert played(machine).move_count == 3 and at_table(machine)


@pytest.mark.parametrize(
    ("size", "moves", "notice"),
    [
        (slot_at(4) + 30, 2, DAMAGED),
        (slot_at(4), 2, DAMAGED),
        (slot_at(3) - 1, 1, DAMAGED),
        (4096, None, "No good save"),
        (0, None, "No good save"),
    ],
)
def test_a_file_that_was_cut_short_is_noticed_once(machine, size, moves, notice):
    assert boot_with(machine, machine.flash.save[:size]) == moves and notice in screen_text(machine)
    choose(machine, "OK")
    machine.boot()
    assert scene(machine) != "pages" and notice not in screen_text(machine)
    assert (played(machine) and played(machine).move_count) == moves
    assert len(machine.flash.save) == SAVE_SIZE


@pytest.mark.parametrize("usb", [False, True])
def test_a_frame_too_long_for_a_slot_is_refused_and_the_last_save_stays(machine, usb):
    machine.usb = usb
    machine.boot()
    progress(machine, 1).packed = bytes(4096)
    tap(machine, "A")
    assert "Too long to save" in screen_text(machine)
    choose(machine, "Save now")
    assert "Could not save" in screen_text(machine)
    machine.boot()
    assert played(machine).move_count == 3 and at_table(machine)


def test_damage_to_an_older_save_is_no_news(machine):
    assert boot_with(machine, flipped(machine.flash.save, slot_at(3))) == 3
    assert at_table(machine)


@pytest.mark.parametrize(
    "rubbish",
    [random.Random(1).randbytes(SAVE_SIZE), b"\xff" * SAVE_SIZE, b"PPat" * 5000],
    ids=["random", "erased", "short"],
)
def test_with_no_good_save_it_says_so_and_starts_anew(machine, rubbish):
    assert boot_with(machine, rubbish) is None and "No good save" in screen_text(machine)
    tap(machine, "A")
    machine.begin(calculation())
    for moves in range(1, 6):
        tap(machine, "A")
        machine.boot()
        assert played(machine).move_count == moves and at_table(machine)


@pytest.mark.parametrize("nvm", [b"", bytes(8192), b"another program's data"], ids=len)
def test_what_others_left_in_nvm_is_no_damage(machine, nvm):
    machine.flash.nvm = nvm
    assert boot_with(machine, machine.flash.save) == 3 and at_table(machine)
    assert boot_with(machine, bytes(SAVE_SIZE)) is None and "save" not in screen_text(machine)


def test_damage_in_nvm_falls_back_to_the_drive_and_says_so(machine):
    machine.hold("SELECT")
    machine.boot()
    tap(machine, "A", "A")
    machine.app.close()
    nvm = machine.flash.nvm
    for offset in (0, 9, 21, 60):
        machine.flash.nvm = flipped(nvm, offset)
        machine.boot()
        assert played(machine).move_count == 3 and DAMAGED in screen_text(machine)


@pytest.mark.parametrize(
    ("offset", "patch"),
    [
        (6, b"\x05\x00"),  # too short for the settings
        (24, b"\x02"),  # a switch that is neither on nor off
        (30, b"\x09"),  # brightness
        (32, b"\x01"),  # a game on the table that was never dealt
        (FIRST_GAME - 2, b"\xff\x0f"),  # a game longer than the frame
        (FIRST_GAME, b"\xff\xff\xff\x00"),  # the deal's number
        (FIRST_GAME + 4, b"\x02"),  # an archive that is not there
        (FIRST_GAME + 5, b"\x04"),  # more moves made than there are
        (FIRST_GAME + 10, b"\x01"),  # waste to waste
    ],
)
def test_a_save_is_replayed_before_it_is_trusted(machine, offset, patch):
    assert boot_with(machine, forge_newest(machine, offset, patch)) == 2
    assert DAMAGED in screen_text(machine)
    tap(machine, "A")
    machine.boot()
    assert at_table(machine)


def test_a_waiting_game_that_does_not_replay_is_dropped_alone(machine):
    machine.boot()
    machine.begin(Session("hypotenuse", 7))
    machine.settle()
    boot_with(machine, forge_newest(machine, FIRST_GAME + 10, b"\x01"))
    choose(machine, "Title screen", "Calculation")
    assert "could not be replayed" in screen_text(machine)
    choose(machine, "OK", "Hypotenuse")
    assert played(machine).deal == 7 and statistics(machine, 0)["played"] == 1


@crossed("place, change", ["drive", "nvm"], [NEXT_VERSION, MORE_GAMES])
def test_a_newer_save_is_never_overwritten_unasked(machine, place, change):
    newer = forge_newest(machine, *change)
    if place == "drive":
        machine.flash.save = newer
    else:
        machine.flash.nvm = newer[newest_at(newer) :][:4096]
    before = machine.flash.snapshot()
    for answer in (["A"], ["B"], ["START"], ["Replace the save", "A", "B"], []):
        machine.boot()
        assert "A newer Pocket Patience" in screen_text(machine)
        choose(machine, *answer)
        machine.begin(session_of(WINS[0], -1))
        tap(machine, *presses.FINISH)
        machine.wait(61_000)
        machine.app.close()
        assert machine.flash.snapshot() == before


@pytest.mark.parametrize("usb", [False, True])
def test_a_newer_save_is_replaced_on_request(machine, usb):
    machine.usb = usb
    boot_with(machine, forge_newest(machine, *NEXT_VERSION))
    choose(machine, "Replace the save", "Yes, replace")
    machine.boot()
    assert "newer" not in screen_text(machine) and statistics(machine, 0)["played"] == 0


def test_the_version_1_fixture_opens(machine):
    boot_with(machine, fixture(1))
    assert at_table(machine)
    settings, books, _ = remembered(machine)
    assert settings == [0, 0, 1, 0, 1, 1, 2, 3, 1]
    assert books[:2] == [[7, 3, 1, 2, 3, 251, 78, 1 | 16], [300, 41, 5, 0, 4, 1234, 177, 5 | 16]]
    assert [progress(machine, game).seconds for game in (0, 1)] == [95, 70_000]
    records = []
    for title in ("Hypotenuse", "Calculation"):
        choose(machine, "Title screen", title)
        while played(machine).redo():
            pass
        records.append(format_record(played(machine)))
    assert "\n".join(records) == (DATA / "save-v1.txt").read_text()


def test_the_version_2_fixture_is_saved_again_with_the_same_bytes(machine):
    old = fixture(2)[newest_at(fixture(2)) :]
    boot_with(machine, fixture(2))
    machine.shell.saver.rewrite()
    machine.settle()
    assert newest_at(machine.flash.save) != newest_at(fixture(2))
    new = machine.flash.save[newest_at(machine.flash.save) :][:4096]
    books = 34
    for _ in range(2):
        books += 36 + struct.unpack_from("<H", old, books + 34)[0]
    # Any later game has its own after these two games' progress, and after their books.
    assert (new[:6], new[24:33], new[34:books]) == (old[:6], old[24:33], old[34:books])
    assert old[books : books + 2 * 160] in new[books:]


@mostly_soak("count", [15, 200])
def test_no_forged_save_stops_the_game(machine, count):
    save, chance = fixture(1), random.Random(3)
    at = newest_at(save)
    # Up to the second game's history, and from its cards to the archive's position.
    offsets = [*range(24, 170), *range(1350, 1600)]
    for _ in range(count):
        patch = bytes([chance.choice([0, 1, 255, chance.randrange(256)])])
        boot_with(machine, forged(save, at, chance.choice(offsets), patch))
        tap(machine, "A", "B", "B", "RIGHT", "SELECT")
        machine.go("home")
        choose(machine, "Calculation")
        assert machine.serial == ""


ON_USB = """
import microcontroller, storage
from patience.player.saver import Saver
from patience.storage.store import Store
def held(*_, **__):
    raise RuntimeError
storage.remount = held
for brightness in (2, 3):
    saver = Saver(Store(False), None)
    print(repr(saver.trouble), saver.player.settings[6])
    saver.player.settings[6] = brightness
    saver.flush()
microcontroller.nvm[30] ^= 1
print(Saver(Store(False), None).trouble)
"""


@pytest.mark.needs("micropython")
def test_the_installed_code_reads_and_writes_the_same_saves_on_a_small_vm(machine):
    small = smallvm.Machine("micropython", installed_tree(packed=False))
    run = small.check(["B", "wait:1000"], save=fixture(1))
    moves = boot_with(machine, fixture(1))
    assert run.turns[0].move_count == moves > 1200
    assert boot_with(machine, run.save) == moves - 1 and at_table(machine)
    spoilt = flipped(run.save, newest_at(run.save) + 600)
    assert small.check(["A"], save=spoilt).turns[0].move_count == moves
    assert small.evaluate(ON_USB).split() == ["''", "4", "''", "2", "lost"]
