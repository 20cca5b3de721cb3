"""An unexpected exception: the message, the traceback, the save, and the ways out."""

import shutil

import pytest

from patience.session import Session
from patience_tools import presses
from patience_tools.paths import DEVICE_PACKAGE
from patience_tools.simulator import Machine
from saves import (
    at_table,
    calculation,
    played,
    statistics,
    switched_on,
    tap,
)
from screen import text as screen_text


class ReloadException(BaseException):
    """What the firmware raises when a computer writes to the drive."""


def break_rule(machine, name, error):
    """Makes a function of Calculation's rules raise. Returns a function that mends it."""
    rules = machine.module("games.calculation.rules")
    sound = getattr(rules, name)

    def broken(*_):
        raise error

    setattr(rules, name, broken)
    return lambda: setattr(rules, name, sound)


@pytest.fixture
def machine():
    with switched_on(calculation()) as machine:
        tap(machine, "A", "A")
        yield machine


@pytest.mark.parametrize(
    ("error", "message"),
    [(KeyError("oops"), "Something went wrong"), (MemoryError("oops"), "0ut of memory")],
)
def test_a_crash_is_shown_and_printed_and_keeps_the_save(machine, error, message):
    save = machine.flash.save
    mend = break_rule(machine, "play", error)
    machine.press("A")
    machine.wait(5000)
    assert message in screen_text(machine) and "save is kept" in screen_text(machine)
    assert machine.serial.count("Traceback") == 1 and "oops" in machine.serial
    assert machine.flash.save == save and machine.tones[-1] == 0
    mend()
    tap(machine, "A", "A")
    machine.boot()
    assert played(machine).move_count == 3 and at_table(machine)
    assert machine.flash.metadata_erases == 0


def test_a_crash_in_the_middle_of_a_save_keeps_the_one_before(machine, monkeypatch):
    def no_room(*_):
        raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(machine.flash.drive, "write", no_room)
        tap(machine, "A")
    assert "0ut of memory" in screen_text(machine)
    tap(machine, "A")
    assert played(machine).move_count == 2
    tap(machine, "A")
    machine.boot()
    assert played(machine).move_count == 3 and at_table(machine)


def test_a_game_that_crashes_at_its_table_can_be_left_behind(machine):
    machine.power_off()
    break_rule(machine, "status", IndexError())
    machine.boot()
    machine.wait(5000)
    assert machine.serial.count("Traceback") == 1
    machine.press("A")
    assert machine.serial.count("Traceback") == 2
    tap(machine, "B", "DOWN", "A", "A", "A")
    assert played(machine).rules.NAME == "hypotenuse"
    machine.power_off()
    break_rule(machine, "status", IndexError())
    machine.boot()
    assert machine.serial.count("Traceback") == 2 and statistics(machine, 0)["played"] == 1


def test_a_save_that_crashes_while_loading_is_neither_a_trap_nor_lost(machine):
    machine.power_off()
    before = machine.flash.snapshot()
    break_rule(machine, "lay_out", MemoryError())
    machine.boot()
    machine.press("A", "B")
    assert "0ut of memory" in screen_text(machine) and machine.serial.count("Traceback") == 3
    machine.press("SELECT")
    machine.begin(Session("hypotenuse", 1, strict=False))
    tap(machine, "SELECT")
    machine.app.close()
    assert played(machine).move_count >= 1 and machine.flash.snapshot() == before


def test_the_buttons_work_even_if_the_message_cannot_be_drawn(machine):
    def no_room(*_, **__):
        raise MemoryError

    graphics = machine.firmware("displayio")
    mend, group = break_rule(machine, "play", MemoryError()), graphics.Group
    graphics.Group = no_room
    machine.press("A")
    assert "Out of memory" in machine.serial
    mend()
    graphics.Group = group
    machine.press("A")
    assert played(machine).move_count == 2


def damaged_copy(folder, name, size):
    package = shutil.copytree(DEVICE_PACKAGE, folder / "patience")
    path = package / name
    if size is None:
        path.unlink()
    else:
        path.write_bytes(path.read_bytes()[:size])
    return package


START = presses.new_game("calculation", 1, strict=True)


@pytest.mark.parametrize("size", [None, 0, 40, -20], ids=["missing", "empty", "stub", "short"])
@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("drawing/data/small/font.bin", []),
        ("drawing/data/small/cards.bin", []),
        ("drawing/data/small/title.bin", []),
        ("games/calculation/data/small/big-cards.bin", START[:-1]),
        ("games/calculation/data/controls.txt", START + presses.menu("Controls")),
        ("games/calculation/data/lessons.txt", [*START[:-1], "A"]),
        ("games/calculation/data/strict.bin", START + presses.HINT),
        (
            "games/hypotenuse/data/weights.bin",
            presses.new_game("hypotenuse", 2, True) + [*presses.HINT, "A"] * 3,
        ),
        ("games/calculation/data/deals.bin", ["SELECT"]),
        ("drawing/data/small/medals.bin", ["DOWN", "DOWN", "DOWN", "A"]),
    ],
)
def test_a_damaged_data_file_is_named_with_the_advice_to_install_again(tmp_path, name, keys, size):
    with Machine(package=damaged_copy(tmp_path, name, size), draw=False) as machine:
        machine.boot()
        for key in keys:
            if machine.app:
                tap(machine, key)
        said = screen_text(machine).replace("/ ", "/")
        assert name in said and "Install the game again" in said


@pytest.mark.parametrize("size", [None, 5])
@pytest.mark.parametrize("module", ["sheets", "panel"])
def test_so_is_a_damaged_module(tmp_path, module, size):
    with Machine(
        package=damaged_copy(tmp_path, f"drawing/{module}.py", size), draw=False
    ) as machine:
        machine.boot()
        assert module in screen_text(machine) and "Install the game again" in screen_text(machine)


def test_a_reload_by_the_computer_saves_and_is_not_swallowed():
    with switched_on(calculation(), usb=True, boot=None) as machine:
        tap(machine, "A", "A")
        break_rule(machine, "play", ReloadException())
        with pytest.raises(ReloadException):
            machine.press("A")
        machine.boot()
        assert played(machine).move_count == 2
