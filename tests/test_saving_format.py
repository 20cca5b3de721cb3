"""Saves that are damaged, forged, newer or old."""

import json
import random
import struct

import pytest

from cases import mostly_soak
from games import DATA, WINS, session_of
from patience import GAMES
from patience.games import entry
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
    books,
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

NEXT_VERSION = (4, b"\x04\x00")
SECTION = 24 + 7 + 1 + len("calculation") + 2  # where the body of the first one starts
RECENT = SECTION + 12 + 25
FIRST_GAME = RECENT + 70 + 2 * 36  # past the statistics of all games, and of free play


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


def sections(frame):
    found, at = {}, 31
    while size := frame[at]:
        name, length = struct.unpack_from(f"<{size}sH", frame, at + 1)
        at += 3 + size + length
        found[name.decode()] = frame[at - length : at]
    return found


def newest(save):
    return save[newest_at(save) :][:4096]


def test_the_layout_is_the_documented_one(machine):
    frame = machine.flash.save[slot_at(4) :][:1024]
    assert struct.unpack_from("<4sHHI", frame) == (b"PPat", 3, 1000, 4)
    assert forged(frame, 0, 0, b"") == frame
    assert list(frame[24:31]) == [1, 1, 1, 0, 0, 1, 4]
    assert list(sections(frame)) == list(GAMES)
    body = sections(frame)["calculation"]
    assert frame[SECTION:].startswith(body)
    assert struct.unpack_from("<BB5xbBHB", body) == (2 | 4, 1 | 32, -1, 0, 0, 2)
    assert struct.unpack_from("<BBBI", frame, RECENT) == (1 | 32, 4, 0, 1)
    assert struct.unpack_from("<18I", frame, RECENT + 70) == (1, *[0] * 8) * 2
    assert body[FIRST_GAME - SECTION :] == struct.pack("<IBBHH3B3x", 1, 0, 0, 3, 3, 88, 88, 88)
    board = machine.module("storage")
    assert board.PATH == flash.SAVE_PATH == "/" + SAVE_FILE
    assert board.FILE_SIZE == flash.SAVE_SIZE == SAVE_SIZE


@mostly_soak("stride", [5, 1])
def test_any_damaged_byte_falls_back_to_the_save_before_and_says_so(machine, stride):
    save = machine.flash.save
    for offset in [*range(0, 100, stride), 300, 511, 1023]:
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
def test_if_a_later_releases_games_fill_the_slot_the_last_save_stays(machine, usb):
    machine.usb = usb
    machine.boot()
    machine.shell.player.unknown.append(bytes(4096))
    tap(machine, "A")
    assert "Cannot save" in screen_text(machine)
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
        (SECTION - 2, b"\xff\x0f"),  # a section longer than the frame
        (SECTION - 2, struct.pack("<H", FIRST_GAME - SECTION)),  # a game in play that is not there
        (SECTION + 8, b"\x64"),  # a challenge
        (SECTION + 11, b"\x00"),  # no statistics
        (RECENT + 2, b"\x02"),  # a recent game's variant
        (FIRST_GAME, b"\xff\xff\xff\x00"),  # the deal's number
        (FIRST_GAME + 4, b"\x02"),  # the variant
        (FIRST_GAME + 5, b"\x01"),  # an archive that is not there
        (FIRST_GAME + 6, b"\x04"),  # more moves made than there are
        (FIRST_GAME + 10, b"\x01"),  # waste to waste
        (FIRST_GAME + 13, b"\x80"),  # an automatic move that follows none
        (FIRST_GAME + 14, b"\x02"),  # two cards at once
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


def test_the_section_of_an_unknown_game_is_kept_as_it_is(machine):
    body = bytes([2 | 4]) + random.Random(1).randbytes(150)  # it was in play
    at = 31 + sum(
        3 + len(name) + len(body) for name, body in sections(newest(machine.flash.save)).items()
    )
    machine.flash.save = forge_newest(machine, SECTION, b"\x00")
    save = forge_newest(machine, at, b"\x06spider" + struct.pack("<H", len(body)) + body)
    assert boot_with(machine, save) is None
    choose(machine, "Calculation resume", "A")
    machine.boot()
    assert played(machine).move_count == 4 and at_table(machine)
    assert sections(newest(machine.flash.save))["spider"] == body


@pytest.mark.parametrize("place", ["drive", "nvm"])
def test_a_newer_save_is_never_overwritten_unasked(machine, place):
    newer = forge_newest(machine, *NEXT_VERSION)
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
    assert settings[:10] == [0, 1, 0, 1, 0, 1, 2, 1, (0, True), (0, True)]
    assert books[:2] == [[7, 3, 1, 2, 3, 251, 78, 1 | 16], [300, 41, 5, 0, 4, 1234, 177, 5 | 16]]
    assert [progress(machine, game).seconds for game in (0, 1)] == [95, 70_000]


def games_in(machine):
    """Each game in progress: the moves made, and its record after undoing and redoing all."""
    found = {}
    for game in GAMES:
        machine.go("home")
        label = entry(game).title + " resume"
        if any(each.startswith(label) for each in presses.labels(machine)):
            choose(machine, label)
            session = played(machine)
            count = session.move_count
            steps = [sum(iter(step, False)) for step in (session.undo, session.redo)]
            found[game] = [count, *steps, format_record(session).splitlines()]
    return found


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_fixture_opens_with_all_undo_and_redo_and_loses_nothing_in_a_new_save(machine, version):
    """The games of versions 1 and 2 are as the release that wrote version 2 reads them."""
    boot_with(machine, fixture(version))
    before = remembered(machine), books(machine)
    machine.shell.saver.rewrite()
    machine.settle()
    assert newest(machine.flash.save)[4] == 3
    machine.boot()
    assert (remembered(machine), books(machine)) == before
    assert games_in(machine) == json.loads((DATA / "save-games.json").read_text())[str(version)]


def test_the_version_3_fixture_is_saved_again_with_the_same_bytes(machine):
    boot_with(machine, fixture(3))
    machine.shell.saver.rewrite()
    machine.settle()
    assert newest_at(machine.flash.save) != newest_at(fixture(3))
    old, new = newest(fixture(3)), newest(machine.flash.save)
    assert new[24:31] == old[24:31] and sections(old).items() <= sections(new).items()


def forgeable(version):
    """The offsets of all but the insides of long histories."""
    if version == 1:
        return [*range(24, 170), *range(1350, 1600)]
    return range(24, len(newest(fixture(version))[:3000].partition(bytes(300))[0]))


@mostly_soak("version, count", [(3, 10), (1, 5), (2, 5), (1, 50), (2, 30), (3, 120)], quick=3)
def test_no_forged_save_stops_the_game(machine, version, count):
    save, chance = fixture(version), random.Random(count)
    for offset in chance.sample(forgeable(version), count):
        patch = bytes([chance.choice([0, 1, 2, 255, chance.randrange(256)])])
        boot_with(machine, forged(save, newest_at(save), offset, patch))
        machine.app.host.animates = False
        tap(machine, "A", "B", "B", "RIGHT", "SELECT")
        for game in range(len(GAMES)):
            machine.go("deal", game)
            tap(machine, "A", "A", "SELECT", "B")
        machine.go("home")
        choose(machine, "Statistics", *["Last ten deals", "B", "RIGHT"] * (version == 3))
        assert machine.serial == "", (offset, patch)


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
