"""An unexpected exception: the message, the traceback, the save, and the ways out."""

import shutil

import pytest

from cases import mostly_soak
from games import after, records
from patience.buttons import NO_EVENT, RELEASED, UP, A
from patience.session import Session
from patience_tools.paths import DEVICE_PACKAGE
from patience_tools.presses import choose
from patience_tools.simulator import Machine
from saves import (
    at_table,
    calculation,
    played,
    statistics,
    switched_on,
    table,
    tap,
)
from screen import text as screen_text


class ReloadException(BaseException):
    """What the firmware raises when a computer writes to the drive."""


def break_rule(machine, name, error):
    """Makes a function of Calculation's rules raise. Returns a function that mends it."""
    rules = machine.session.rules if machine.session else machine.module("games.calculation.rules")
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


def test_a_step_on_the_crash_screen_never_blocks(machine, monkeypatch):
    break_rule(machine, "play", KeyError())
    machine.press("A")
    events, now = [], machine.clock.now
    monkeypatch.setattr(machine.app.host, "event", events.pop)  # it fails if asked again
    for event in (NO_EVENT, UP, A | RELEASED, NO_EVENT):
        events.append(event)
        assert machine.app.step() >= 10
        assert not events and machine.clock.now == now and not machine.shell
    assert machine.serial.count("Traceback") == 1


@pytest.mark.parametrize(("part", "label"), [("coach", "Hint"), ("review", "Why did I lose?")])
def test_a_coach_that_runs_out_of_memory_costs_no_move(machine, part, label):
    def no_room(*_):
        raise MemoryError

    if part == "review":
        machine.begin(after(records("calculation", "lost")[0], None))
    before = table(machine.session)
    setattr(machine.shell.player.play.game, part, no_room)
    choose(machine, label)
    while "A more" in screen_text(machine):
        tap(machine, "A")
    assert "0ut of memory" in screen_text(machine)
    tap(machine, "A")
    assert table(machine.session) == before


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
    choose(machine, "B", "Hypotenuse", "Start", "Skip it")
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


START = ["Calculation", "Start"]
SIZES = {"short": -20, "missing": None, "empty": 0, "stub": 40}


@mostly_soak("damage", SIZES)
@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("drawing/data/small/font.bin", []),
        ("drawing/data/small/cards.bin", ["Hypotenuse", "Start"]),
        ("drawing/data/small/title.bin", []),
        ("games/calculation/data/small/big-cards.bin", START),
        ("games/calculation/data/controls.txt", [*START, "B", "Controls"]),
        ("games/calculation/data/lessons.txt", [*START, "Play the lesson"]),
        ("games/calculation/data/strict.bin", [*START, "B", *["Hint", "A"] * 3]),
        ("games/hypotenuse/data/weights.bin", ["Hypotenuse", "Start", "B", *["Hint", "A"] * 9]),
        ("games/calculation/data/deals.bin", ["SELECT"]),
        ("drawing/data/small/medals.bin", ["Challenges"]),
    ],
)
def test_a_damaged_file_is_named_with_the_advice_to_install_again(tmp_path, name, steps, damage):
    with Machine(package=damaged_copy(tmp_path, name, SIZES[damage]), draw=False) as machine:
        machine.boot()
        if machine.shell and machine.resets:  # it has given the drive to the computer, and says so
            choose(machine, "Leave it so")
        for step in steps:
            if machine.shell:
                choose(machine, step)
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


def test_a_reload_by_the_computer_saves_and_is_not_swallowed(monkeypatch):
    with switched_on(calculation(), usb=True, boot=None) as machine:
        tap(machine, "A", "A")
        break_rule(machine, "play", ReloadException())
        # The simulator turns the loop itself, so this runs the board's own, on the same app.
        main = machine.module("main")
        monkeypatch.setattr(main.boards, "find", lambda: main.app.host)
        monkeypatch.setattr(main, "App", lambda _: main.app)
        machine.hold("A", after=100)
        with pytest.raises(ReloadException):
            main.run()
        machine.power_off()
        machine.boot()
        assert played(machine).move_count == 2
