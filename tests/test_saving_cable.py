"""The USB cable on a drive without our boot.py, the flash driver's cache and the battery."""

import pytest

from cases import crossed, mostly_soak
from patience_tools.presses import choose, labels, point_at
from patience_tools.simulator.blocks import SCRATCH_SECTOR
from saves import calculation, saved_moves, switched_on, tap
from screen import footer, text

CHIPS = ["pybadge", "pimoroni_picosystem"]


def footers(machine, seconds):
    """What the bottom line says over that time."""
    said = []
    for _ in range(seconds):
        said.append(footer(machine))
        machine.wait(1000)
    return " ".join(dict.fromkeys(said))


@crossed("board, before", [*CHIPS, "pygamer"], [0, 2])
def test_after_the_cable_is_pulled_the_same_table_returns_and_every_move_is_safe(board, before):
    with switched_on(calculation(), board=board, usb=True, boot=None) as machine:
        tap(machine, *"A" * before)
        machine.wait(10_000)
        table = machine.pixels()
        machine.usb = False
        machine.wait(4000)
        assert machine.resets == 1 and machine.pixels() == table
        for moves in range(before + 1, before + 7):
            machine.press("A")
            machine.wait(900)
            assert saved_moves(machine) == moves
        assert machine.resets == 1 and machine.flash.nvm_erases <= 1


def test_moves_made_as_the_cable_is_pulled_are_kept():
    with switched_on(calculation(), usb=True, boot=None) as machine:
        machine.usb = False
        machine.press(*"AAAAAA")
        machine.wait(30_000)
        assert saved_moves(machine) == 6


@pytest.mark.parametrize("awake_ms", [500, 2500, 20_000])
def test_a_computer_that_wakes_at_each_restart_and_sleeps_again_causes_no_loop(awake_ms):
    with switched_on(calculation(), usb=True, boot=None) as machine:
        tap(machine, "A")
        for _ in range(6):
            machine.usb = False
            resets, end = machine.resets, machine.clock.now + 20_000
            while machine.resets == resets and machine.clock.now < end:
                machine.wait(100)
            machine.usb = True
            machine.wait(awake_ms)
        assert machine.resets == 1
        machine.usb = False
        tap(machine, "RIGHT", "A")
        machine.wait(4000)
        assert machine.resets == 2 and saved_moves(machine) == 2


def test_it_does_not_restart_if_the_game_could_not_be_saved_first():
    with switched_on(usb=True, boot=None) as machine:
        machine.flash.device_nvm = None
        machine.boot()
        machine.begin(calculation())
        tap(machine, "A")
        machine.usb = False
        machine.wait(20_000)
        tap(machine, "START")
        assert machine.resets == 0 and "Moves 1" in text(machine)


def test_ejecting_and_then_pulling_needs_no_restart_and_leaves_the_drive_to_the_next_computer():
    with switched_on(usb=True, boot=None) as machine:
        machine.wait(2000)
        machine.eject()
        machine.usb = False
        machine.wait(10_000)
        assert machine.resets == 0 and not machine.flash.drive.writable


def test_a_player_on_usb_is_told_to_eject_and_then_every_move_is_saved():
    with switched_on(usb=True, boot=None) as machine:
        machine.begin(calculation())
        assert "To save every move, eject CIRCUITPY".replace("O", "0") in footers(machine, 10)
        tap(machine, "A")
        machine.eject()
        machine.wait(2000)
        assert saved_moves(machine) == 1
        tap(machine, "A")
        assert saved_moves(machine) == 2 and machine.flash.nvm_erases == 0


@pytest.mark.parametrize("freed_by", ["ejecting", "switching on without the cable"])
def test_a_save_in_nvm_moves_to_the_drive_once_that_is_free(freed_by):
    with switched_on(calculation(), usb=True, boot=None) as machine:
        choose(machine, "A", "A", "Save now")
        if freed_by == "ejecting":
            machine.eject()
        else:
            machine.usb = False
            machine.boot()
        machine.wait(6000)
        machine.flash.nvm = b""
        assert saved_moves(machine) == 2


def test_a_save_in_nvm_does_not_take_the_drive_from_a_computer_that_is_slow_to_connect():
    with switched_on(calculation(), usb=True, boot=None) as machine:
        choose(machine, "A", "Save now")
        machine.usb = False
        machine.boot()
        machine.wait(1500)
        machine.usb = True
        machine.wait(10_000)
        assert not machine.flash.drive.writable


@pytest.mark.parametrize(("label", "key"), [("Settings", "B"), ("Save now", "A")])
def test_the_menu_survives_losing_its_save_now_row(label, key):
    with switched_on(calculation(), usb=True, boot=None) as machine:
        tap(machine, "A")
        (choose if key == "B" else point_at)(machine, label)
        machine.eject()
        machine.wait(6000)
        tap(machine, key)
        assert "Save now" not in labels(machine) and machine.serial == ""
        point_at(machine, "Title screen")
        assert "Title screen" in text(machine) and "Save now" not in text(machine)


@pytest.mark.parametrize("early", [False, True])
def test_the_flash_driver_has_its_cache_before_a_page_can_take_the_room(early):
    with switched_on(calculation()) as machine:
        machine.boot()
        blocks = machine.flash.drive.blocks
        blocks.room_for_cache = not early
        machine.press("START")
        blocks.room_for_cache = False
        tap(machine, "A", "A")
        assert bool(machine.flash.erases[SCRATCH_SECTOR]) == early


@mostly_soak("board", CHIPS)
def test_a_low_battery_is_announced_with_what_to_do_if_it_runs_flat(board):
    with switched_on(calculation(), board=board) as machine:
        machine.battery_volts = 3.6
        machine.wait(30_000)
        assert "Battery" not in footers(machine, 2)
        machine.battery_volts = 3.45
        machine.wait(25_000)
        said = footers(machine, 13)
        assert "Battery low" in said and "switch off and on" in said
        machine.wait(20_000)
        assert "Battery" not in footers(machine, 3)
