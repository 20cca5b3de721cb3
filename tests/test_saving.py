"""Saving as a player meets it: resuming, USB, faults, long games, statistics and wear."""

import pytest

import screen
from cases import crossed
from games import PYSOLFC, WINS, moves_of, session_of
from patience.boards import BOARDS
from patience.session import Session
from patience_tools import presses
from patience_tools.presses import choose
from patience_tools.record import format_record, parse_record
from patience_tools.simulator import Machine, wear
from saves import (
    at_table,
    calculation,
    played,
    presses_for,
    progress,
    remembered,
    saved_moves,
    screen_text,
    set_setting,
    shuffled_about,
    statistics,
    switched_on,
    table,
    tap,
)

MINUTE = 60_000


def win_of(game):
    return next(win for win in WINS if win["game"] == game)


def warnings_during(machine, names):
    """Each message that the footer shows, with time for it to go between the presses."""
    shown = []
    for name in names:
        tap(machine, name)
        shown += [screen.footer(machine).replace("0", "O")]
        machine.wait(10_000)
    return [text for text in shown if "place" not in text]


def test_settings_and_the_clock_are_kept():
    with switched_on(calculation()) as machine:
        first = remembered(machine)[0]
        tap(machine, "A")
        machine.wait(20_000)
        choose(machine, "Settings", "Automatic moves", "Warn when lost")
        choose(machine, "Sound", "Lights", "Deck colours", "Brightness")
        settings, seconds = remembered(machine)[0], progress(machine, 0).seconds
        assert sum(old != new for old, new in zip(first, settings, strict=True)) == 6
        machine.boot()
        assert remembered(machine)[0] == settings
        assert progress(machine, 0).seconds == seconds >= 20


@crossed("board, gap", BOARDS[:4], [120, 170, 450])
def test_a_move_is_safe_within_a_second_and_no_press_is_dropped(board, gap):
    with switched_on(calculation(), board=board) as machine:
        moves = 12
        start = machine.clock.now
        for number in range(moves):
            machine.hold("A", after=1 + number * gap)
            # An RP2040 scans no keys while it saves, so only a longer tap is sure to be seen.
            machine.release("A", after=(30 if board in BOARDS[:2] else 58) + number * gap)
        flashes = []
        for number in range(moves):
            machine.clock.after(
                number * gap + 1000, lambda: flashes.append(machine.flash.snapshot())
            )
        machine.wait(start + moves * gap + 1000 - machine.clock.now)
        assert played(machine).move_count == len(flashes) == moves
        for number, flash in enumerate(flashes):
            machine.power_off()
            machine.flash.restore(flash)
            machine.boot()
            assert played(machine).move_count > number


def test_a_move_is_drawn_before_it_is_saved(monkeypatch):
    with switched_on(calculation(), draw=True) as machine:
        tap(machine, "RIGHT")  # the first press has a save of its own
        before, write, pictures = machine.pixels(), machine.flash.drive.write, []

        def watched(block, data):
            pictures.append(bytes(machine.screen.panel.memory))
            write(block, data)

        monkeypatch.setattr(machine.flash.drive, "write", watched)
        tap(machine, "A")
        assert set(pictures) == {bytes(machine.screen.panel.memory)} and machine.pixels() != before


@pytest.mark.parametrize(("board", "erases"), [("pybadge", 1), ("pimoroni_picosystem", 0)])
def test_looking_around_writes_only_what_gets_the_flash_driver_its_cache(board, erases):
    with switched_on(calculation(), board=board) as machine:
        machine.boot()
        machine.wait(5000)
        before = machine.flash.erases.total()
        tap(machine, "START", "B", "DOWN", "B")
        machine.wait(4 * MINUTE)
        machine.app.close()
        assert machine.flash.erases.total() == before + erases


def test_on_usb_nvm_is_spared_until_the_player_asks():
    with switched_on(usb=True, boot=None) as machine:
        machine.begin(calculation())
        assert warnings_during(machine, "AAAA") == ["On USB: saving less often"]
        assert machine.flash.steps == 0
        choose(machine, "Save now")
        assert machine.flash.nvm_erases == 1 and "Saved" in screen_text(machine)
        machine.boot()
        assert played(machine).move_count == 4 and at_table(machine)


def test_on_usb_a_pause_is_saved_but_only_every_five_minutes():
    with switched_on(calculation(), usb=True, boot=None) as machine:
        tap(machine, "A")
        machine.wait(MINUTE + 2000)
        assert saved_moves(machine) == 1
        tap(machine, "A")
        machine.wait(4 * MINUTE)
        assert saved_moves(machine) == 1
        machine.wait(MINUTE)
        assert saved_moves(machine) == 2
        machine.wait(20 * MINUTE)
        assert machine.flash.nvm_erases == 2


@pytest.mark.parametrize("status", ["won", "lost"])
def test_on_usb_the_end_of_a_game_is_saved(status):
    game = next(g for g in PYSOLFC if (g["game"], g["status"]) == ("calculation", status))
    with switched_on(session_of(game, -1), usb=True, boot=None) as machine:
        tap(
            machine,
            *(presses.FINISH if status == "won" else presses_for(machine, moves_of(game)[-1])),
        )
        assert machine.flash.nvm_erases == 1 and saved_moves(machine) == len(moves_of(game))


def test_the_newer_of_drive_and_nvm_wins_as_the_cable_comes_and_goes():
    with switched_on(calculation(), boot=None) as machine:
        for moves in range(1, 9):
            machine.power_off()
            machine.usb = moves % 4 in (2, 3)
            machine.boot()
            choose(machine, "A", *["Save now"] * machine.usb)
            machine.boot()
            assert played(machine).move_count == moves and at_table(machine)


def test_without_a_save_file_the_game_makes_one():
    for old in (None, b"", bytes(10_000)):
        with Machine(draw=False) as machine:
            machine.flash.save = old
            machine.boot()
            machine.begin(calculation())
            tap(machine, "A")
            erases = machine.flash.metadata_erases
            tap(machine, "A")
            assert saved_moves(machine) == 2 and machine.flash.metadata_erases == erases


def test_a_small_drive_gets_a_small_file_which_any_board_then_keeps_to():
    with Machine("raspberry_pi_pico_w", draw=False) as machine:
        machine.flash.save = None
        machine.flash.drive.clusters = 490
        machine.boot()
        machine.begin(calculation())
        for moves in range(1, 46):
            tap(machine, "A")
            if moves % 9 == 0:
                machine.flash.drive.clusters = 2000
                machine.boot()
                assert played(machine).move_count == moves and at_table(machine)
        assert len(machine.flash.save) == 94_720 and machine.flash.save.count(b"PPat") == 21


def spoil_drive(machine, fault):
    machine.power_off()
    if fault == "full":
        machine.flash.save = None
    setattr(machine.flash.drive, fault, True)
    machine.boot()
    tap(machine, *["A"] * (fault == "fail_reads"))  # it found no save, and says so


@pytest.mark.parametrize("fault", ["full", "fail_writes", "fail_reads"])
def test_a_drive_fault_is_told_once_and_nvm_takes_over(fault):
    with switched_on() as machine:
        spoil_drive(machine, fault)
        machine.begin(calculation())
        assert warnings_during(machine, "AAA") == ["Drive fault: saving less"]
        choose(machine, "Save now")
        assert saved_moves(machine) == 3


@pytest.mark.parametrize("fault", ["full", "fail_writes", "usb"])
def test_impossible_saving_is_told_once_and_play_goes_on(fault):
    with switched_on(usb=fault == "usb", boot=None) as machine:
        machine.flash.device_nvm = None
        spoil_drive(machine, fault)
        machine.begin(calculation())
        assert warnings_during(machine, "AAAA") == ["Cannot save. Play goes on"]
        choose(machine, "Save now")
        assert played(machine).move_count == 4 and "Could not save" in screen_text(machine)


def test_a_drive_that_could_not_be_read_is_not_written():
    with switched_on(calculation()) as machine:
        tap(machine, "A", "A")
        save = machine.flash.save
        spoil_drive(machine, "fail_reads")
        machine.flash.drive.fail_reads = False
        machine.begin(Session("hypotenuse", 5))
        machine.settle()
        assert machine.flash.save == save and saved_moves(machine) == 2


def test_a_worn_out_slot_is_passed_over(monkeypatch):
    with switched_on(calculation()) as machine:
        write, worn = machine.flash.drive.write, []

        def stuck(block, data):
            worn[:] = worn or [block]
            write(block, data[:40] + b"\x55" + data[41:] if block in worn else data)

        monkeypatch.setattr(machine.flash.drive, "write", stuck)
        tap(machine, "A")
        machine.boot()
        assert played(machine).move_count == 1 and at_table(machine)


@pytest.mark.soak
def test_a_game_of_5000_moves_plays_saves_resumes_and_undoes_1000():
    session = session_of(win_of("hypotenuse"), 60)
    with switched_on(session) as machine:
        set_setting(machine, "automatic", 0)
        machine.app.host.animates = False
        positions = []
        for move in shuffled_about(session, 5000 - 60, seed=1, wander=0):
            positions.append(bytes(played(machine).position))
            machine.press(*presses_for(machine, move))
        machine.settle()
        machine.boot()
        assert table(played(machine)) == table(session) and session.move_count == 5000
        record = format_record(played(machine))
        assert "# Cut short" in record and parse_record(record).position == session.position
        for position in positions[:-1201:-1]:
            machine.press("B")
            assert played(machine).position == position
        machine.press("B")
        assert "Too far back to undo" in screen_text(machine)
        machine.settle()
        machine.boot()
        assert played(machine).move_count == 3800
        choose(machine, "Restart", "Yes, restart")
        machine.boot()
        assert table(played(machine)) == table(session_of(win_of("hypotenuse")))


def test_clearing_the_statistics_mid_game_leaves_no_win_without_its_game():
    with switched_on(session_of(win_of("calculation"), -1)) as machine:
        choose(machine, "B", "Redo", "A")
        choose(machine, "Statistics", "Clear these statistics", "Yes, clear")
        machine.boot()
        assert statistics(machine, 0)["played"] == 0
        tap(machine, *presses.FINISH)
        machine.boot()
        assert (statistics(machine, 0)["played"], statistics(machine, 0)["won"]) == (1, 1)


def test_the_drive_lasts_ten_years_at_five_games_a_day():
    counted = wear.measure(lent=False)
    assert counted.metadata == 0 and counted.costliest > 100
    # The slots share the wear evenly, which is what the sum for the costliest game assumes.
    assert counted.busiest <= sum(erases for _, _, erases in counted.games) / 63 + 2
    assert wear.years(wear.DRIVE_ENDURANCE, counted.costliest / 63) > 20


@pytest.mark.soak
def test_with_the_drive_lent_a_game_costs_nvm_two_erases_at_most():
    assert wear.measure(lent=True).costliest <= 2
