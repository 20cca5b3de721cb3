"""The menus, statistics, settings and power saving, by buttons."""

import pytest

import screen
from games import WINS, moves_of, session_of
from patience import GAMES
from patience.games import entry
from patience.rules import WON
from patience.session import Session
from patience_tools import presses
from patience_tools.presses import choose, chosen, labels, point_at
from saves import (
    at_table,
    calculation,
    played,
    progress,
    skip_lessons,
    statistics,
    switched_on,
    tap,
)

WIN = next(win for win in WINS if win["game"] == "calculation")
PLAN = sum(presses.play(session_of(WIN), moves_of(WIN)), [])
MOVES = len(moves_of(WIN))


def win_a_game(machine):
    machine.app.host.animates = False
    machine.begin(session_of(WIN))
    machine.press(*PLAN)
    machine.settle()
    assert played(machine).status() == WON


def test_a_chosen_deal_and_rules_are_dealt_and_the_first_game_offers_a_lesson():
    with switched_on(draw=True) as machine:
        choose(machine, *presses.new_game_steps("hypotenuse", 900_217, "free"))
        assert "Play the lesson" in screen.text(machine)
        tap(machine, "B", "START")
        assert screen.lines(machine)[:2] == ["Deal 900217 free", "Moves 0 0:00"]
        assert played(machine).position == Session("hypotenuse", 900_217, False).position
        choose(machine, "New game", "Start")
        assert at_table(machine)


def test_deal_zero_is_refused():
    with switched_on(draw=True) as machine:
        choose(machine, "New game", "Start a deal by number", "DOWN", "A")
        assert screen.footer(machine) == "Deals start at 1"
        assert played(machine) is None


def test_a_game_counts_from_its_first_move_and_giving_up_asks_and_is_a_loss():
    with switched_on(draw=True) as machine:
        skip_lessons(machine)
        win_a_game(machine)
        seconds = progress(machine, 0).seconds
        won = {"won": 1, "won_with_help": 0, "best_streak": 1, "fewest_moves": MOVES}
        won["best_seconds"] = seconds
        machine.begin(calculation())
        assert statistics(machine, 0) == won | {"played": 1, "streak": 1}
        choose(machine, "A", "B", "A", "Restart", "Yes, restart", "A")
        assert statistics(machine, 0) == won | {"played": 2, "streak": 1}
        choose(machine, "New game", "Start")
        assert "will count as a loss" in screen.text(machine)
        tap(machine, "A")
        assert played(machine).made == 1
        choose(machine, "Start", "Yes, new game")
        assert statistics(machine, 0) == won | {"played": 2, "streak": 0}
        choose(machine, "Statistics")
        assert screen.lines(machine)[:2] == ["Played 2", "Won 1 (50%)"]
        choose(machine, "Clear these statistics", "A")
        assert statistics(machine, 0)["played"] == 2
        choose(machine, "Clear these statistics", "Yes, clear")
        assert not any(statistics(machine, 0).values())


@pytest.mark.parametrize("other_game_first", [False, True])
@pytest.mark.parametrize(
    "back",
    [["B"], ["Restart", "Yes, restart", "SELECT", "A"]],
    ids=["undo", "restart"],
)
def test_a_game_played_on_after_its_win_is_offered_and_not_replaced_unasked(back, other_game_first):
    with switched_on() as machine:
        win_a_game(machine)
        choose(machine, *back)
        machine.wait(4000)
        table = screen.columns(machine)
        if other_game_first:
            choose(machine, "New game", "Game <Hypotenuse>", "Start", "Skip it")
            machine.boot()
        choose(machine, "Title screen")
        assert "Calculation resume 0@" in labels(machine)
        choose(machine, "New game", "Game <Calculation>", "Start")
        assert "will be replaced" in screen.text(machine)
        choose(machine, "B", "B", "Calculation resume")
        assert screen.columns(machine) == table


@pytest.mark.parametrize("other_game_first", [False, True])
def test_a_won_game_is_not_offered(other_game_first):
    with switched_on() as machine:
        win_a_game(machine)
        if other_game_first:
            machine.begin(Session("hypotenuse", 1))
        choose(machine, "Title screen")
        assert "Calculation 1 won 0@" in labels(machine)


def test_a_game_from_a_record_sets_no_record():
    with switched_on(session_of(WIN, -1)) as machine:
        tap(machine, "SELECT")
        assert "from a record" in screen.text(machine) and "Best" not in screen.text(machine)
        choose(machine, "Statistics")
        assert {"Streak 0, best 0", "Best -, - moves"} < set(screen.lines(machine))


def test_time_counts_only_while_playing():
    with switched_on(calculation()) as machine:
        book = progress(machine, 0)
        machine.wait(5000)
        assert book.seconds == 0
        machine.press("A")
        machine.wait(10_000)
        machine.press("START")
        machine.wait(30_000)
        assert book.seconds == 10
        machine.press("B")
        machine.wait(600_000)
        assert 69 <= book.seconds <= 70


def test_the_screen_dims_then_sleeps_and_the_waking_press_makes_no_move():
    with switched_on(calculation()) as machine:
        bright = machine.backlight
        machine.wait(61_000)
        assert 0 < machine.backlight < bright
        machine.wait(121_000)
        assert machine.backlight == 0
        tap(machine, "A")
        assert (machine.backlight, played(machine).made) == (bright, 0)
        tap(machine, "A")
        assert played(machine).made == 1


def test_settings_take_effect():
    with switched_on(calculation(), draw=True) as machine:
        tap(machine, "A", "UP")
        assert any(machine.tones) and any(machine.lights)
        before, bright = machine.pixels(), machine.backlight
        values = [
            "Automatic moves <off>",
            "Warn when lost <on>",
            "Sound <off>",
            "Lights <off>",
            "Deck colours <four>",
        ]
        choose(machine, "Settings", *[value.partition(" <")[0] for value in values])
        assert set(values) < set(screen.lines(machine))
        point_at(machine, "Brightness")
        tap(machine, "LEFT", "B", "B")
        machine.wait(4000)
        assert machine.backlight < bright
        assert machine.pixels() != before
        machine.tones.clear()
        machine.lights.clear()
        tap(machine, "A", "UP")
        assert not any(machine.tones) and not any(machine.lights)


def test_sound_and_lights_end_by_themselves():
    with switched_on(session_of(WIN, -3)) as machine:
        tap(machine, *presses.FINISH)
        machine.wait(2000)
        assert len(set(machine.tones)) > 4
        assert machine.tones[-1] == machine.lights[-1] == 0


def test_the_battery_mark_follows_the_charge():
    with switched_on(calculation(), draw=True) as machine:
        marks = set()
        for volts in (4.2, 3.75, 3.3):
            machine.battery_volts = volts
            machine.wait(31_000)
            marks.add(machine.pixels())
        assert len(marks) == 3


def test_the_title_lists_every_game_and_b_there_returns_to_the_table():
    with switched_on() as machine:
        assert {entry(game).title + " 0@" for game in GAMES} < set(labels(machine))
        assert screen.lines(machine)[0] == chosen(machine)
        machine.begin(Session("hypotenuse", 5))
        choose(machine, "Title screen", "B")
        assert played(machine).deal == 5 and at_table(machine)
