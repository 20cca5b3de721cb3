"""Who gets the drive: boot.py, Select, the setting, and a game that is broken."""

import shutil

import pytest

from cases import crossed
from patience.boards import BOARDS
from patience_tools import paths
from patience_tools.presses import choose, labels
from patience_tools.simulator import Machine
from saves import (
    at_table,
    calculation,
    played,
    progress,
    saved_moves,
    switched_on,
    tap,
)
from screen import footer, text

FIRMWARES = ["9.2.9", "10.2.1"]
each_firmware = pytest.mark.parametrize("firmware", FIRMWARES)
DRIVE_PAGE = ["Settings", "Drive to computer"]
GIVE = [*DRIVE_PAGE, "Give it to the computer", "Leave it so"]


def start_with_select(machine):
    machine.hold("SELECT")
    machine.boot()
    machine.release("SELECT")


@crossed("board, firmware", BOARDS, FIRMWARES)
def test_on_a_computers_usb_every_move_is_safe_within_a_second(board, firmware):
    with switched_on(calculation(), board=board, firmware=firmware, usb=True) as machine:
        for moves in range(1, 4):
            machine.press("A")
            machine.wait(900)
            assert saved_moves(machine) == moves
        assert not (machine.flash.nvm_erases or machine.flash.metadata_erases or machine.serial)


def test_settings_are_too():
    with switched_on(usb=True) as machine:
        choose(machine, "Settings", "Sound <off>")
        machine.boot()
        choose(machine, "Settings")
        assert "Sound <off>" in labels(machine) and not machine.flash.nvm_erases


def test_a_start_writes_nothing_and_neither_a_sleeping_computer_nor_the_cable_restarts_it():
    with switched_on(usb=True) as machine:
        machine.wait(10_000)
        machine.usb = False
        machine.wait(10_000)
        assert machine.flash.steps == 0 and machine.resets == 0


@crossed("board, firmware", BOARDS, FIRMWARES)
def test_with_select_held_the_drive_waits_for_the_slowest_computer(board, firmware):
    with switched_on(calculation(), board=board, firmware=firmware) as machine:
        start_with_select(machine)
        assert "The computer has it" in text(machine)
        tap(machine, "A", "A", "A")
        assert footer(machine) == "Saving less often, since"
        for plugged_in in (False, True, False, True):  # it also falls asleep
            machine.usb = plugged_in
            tap(machine, "A")
            machine.wait(8000)
        machine.eject()
        tap(machine, "A")
        machine.wait(8000)
        assert not machine.flash.drive.writable and machine.resets == 0


@each_firmware
def test_settings_give_the_drive_to_the_computer_and_take_it_back(firmware):
    with switched_on(calculation(), firmware=firmware, usb=True) as machine:
        choose(machine, "A", *GIVE)
        assert machine.resets == 1 and machine.flash.drive.held
        tap(machine, "A")
        assert played(machine).move_count == 2
        choose(machine, *DRIVE_PAGE, "Take it back")
        assert machine.resets == 2 and machine.flash.drive.writable
        assert at_table(machine) and played(machine).move_count == 2


def test_the_setting_holds_for_one_start_and_play_meanwhile_moves_from_nvm_to_the_drive():
    with switched_on(calculation(), usb=True) as machine:
        choose(machine, *GIVE, "A", "Save now")
        machine.boot()
        machine.wait(6000)
        machine.flash.nvm = b""
        assert machine.flash.drive.writable and saved_moves(machine) == 1


def test_without_our_boot_py_there_is_no_such_setting():
    with switched_on(calculation(), boot=None) as machine:
        choose(machine, "Settings")
        assert "Brightness" in text(machine) and "Drive" not in text(machine)


@each_firmware
def test_a_drive_that_the_owners_boot_py_made_writable_is_used(tmp_path, firmware):
    boot = tmp_path / "boot.py"
    boot.write_text("# from patience.boot import x\nimport storage\nstorage.remount('/', False)\n")
    with switched_on(calculation(), firmware=firmware, usb=True, boot=boot) as machine:
        tap(machine, "A")
        assert saved_moves(machine) == 1 and machine.flash.nvm_erases == 0


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("boot.py", None),
        ("boards/pybadge.py", "raise OSError"),
        ("main.py", "def ("),
        ("crash/__init__.py", None),
        ("drawing/stage.py", None),
        ("drawing/data/small/font.bin", ""),
        ("player/__init__.py", "class Player:\n def __init__(self, packer): pass"),
    ],
)
def test_a_broken_game_leaves_the_drive_to_the_computer(tmp_path, name, content):
    package = shutil.copytree(paths.DEVICE_PACKAGE, tmp_path / "patience")
    if content is None:
        (package / name).unlink()
    else:
        (package / name).write_text(content)
    if name.startswith("crash"):
        (package / "app.py").unlink()
    with Machine(usb=True, package=package, draw=False) as machine:
        try:
            machine.boot()
            said = text(machine)
        except (ImportError, OSError, SyntaxError):
            said = machine.serial
        assert "nstall the game again" in said
        assert machine.flash.drive.held and machine.resets <= 1


@pytest.mark.parametrize("program", ["print('my own')", "from patience import main\nmain.run("])
def test_so_does_a_code_py_that_is_broken_or_not_the_games(tmp_path, program):
    (tmp_path / "code.py").write_text(program)
    with Machine(usb=True, code=tmp_path / "code.py", draw=False) as machine:
        try:
            machine.boot()
        except SyntaxError:
            pass
        assert machine.flash.drive.held and "boot.py" not in machine.serial


def test_reloads_by_the_computer_cost_no_erase_and_no_time():
    with switched_on(calculation(), usb=True) as machine:
        tap(machine, "A")
        seconds, steps = progress(machine, 0).seconds, machine.flash.steps
    with switched_on(boot=None, usb=True) as other:
        other.flash.restore(machine.flash.snapshot())
        other.boot()
        for _ in range(10):
            other.wait(2500)
            assert progress(other, 0).seconds == seconds
            other.reload()
        assert other.flash.steps == 0 < steps


@pytest.mark.parametrize("options", [{"usb": True}, {"boot": None}], ids=["boot.py", "none"])
def test_a_missing_save_file_is_made_before_play_behind_a_screen(monkeypatch, options):
    with Machine(**options) as machine:
        machine.flash.save = None
        write, seen = machine.flash.drive.write, set()

        def watched(block, data):
            seen.add(bytes(machine.screen.panel.memory))
            write(block, data)

        monkeypatch.setattr(machine.flash.drive, "write", watched)
        machine.boot()
        assert len(machine.flash.save) == 266_240 and "Calculation" in text(machine)
        (picture,) = seen
        monkeypatch.setattr(machine, "pixels", lambda: picture)
        assert "Making the save file. Keep the power on" in text(machine)


def test_on_10_an_ejected_drive_is_not_handed_back_to_the_computer_by_asking():
    with switched_on(calculation(), boot=None, usb=True, firmware="10.2.1") as machine:
        tap(machine, "A")
        machine.eject()
        machine.wait(7000)
        assert saved_moves(machine) == 1 and machine.flash.nvm_erases == 0
