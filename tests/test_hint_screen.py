"""The coach at the table: hints, watching, cancelling and the warning."""

import pytest

import screen
from games import WINS, moves_of, session_of
from patience import GAMES
from patience.player.progress import HELPED
from patience.rules import PLAYING, WON
from patience.session import Session
from patience_tools import presses
from patience_tools.coaching import hint, new_coach
from saves import (
    at_table,
    calculation,
    played,
    presses_for,
    progress,
    screen_text,
    set_setting,
    statistics,
    switched_on,
    tap,
)

WATCH = ["START", "DOWN", "A"]
each_game = pytest.mark.parametrize("game", GAMES)


@each_game
def test_a_hint_shows_the_coachs_move_with_a_reason_and_one_press_plays_it(game):
    session = Session(game, 3)
    advice = hint(new_coach(game), session)
    with switched_on(session, draw=True) as machine:
        tap(machine, *presses.HINT)
        assert " ".join(screen.lines(machine)[:-1]) == advice.reason
        assert screen.footer(machine).startswith("A ") and "pile" not in screen.footer(machine)
        assert played(machine).made == 0
        tap(machine, "A")
        assert played(machine).moves()[0] == advice.move
        assert "B no" not in screen.text(machine)


@each_game
@pytest.mark.parametrize("keys", [["B"], ["RIGHT", "LEFT"], ["START", "B"]])
def test_a_declined_hint_leaves_no_trace(game, keys):
    with switched_on(Session(game, 3), draw=True) as machine:
        before = machine.pixels()
        tap(machine, *presses.HINT, *keys)
        assert machine.pixels() == before


@each_game
def test_thinking_shows_and_any_press_only_cancels_it(game):
    with switched_on(Session(game, 3, strict=False), draw=True) as machine:
        before = machine.pixels()
        tap(machine, "START")
        machine.hold("A")
        while not at_table(machine):
            machine.wait(1)
        machine.release("A")
        assert screen.footer(machine).startswith("Thinking")
        tap(machine, "SELECT")
        assert played(machine).made == 0
        assert machine.pixels() == before


@each_game
def test_watching_pauses_steps_plays_on_and_stops(game):
    with switched_on(Session(game, 3, strict=False)) as machine:
        set_setting(machine, "automatic", 0)
        machine.press(*WATCH)
        while played(machine).made < 3:
            machine.wait(10)
        tap(machine, "A")
        machine.wait(5000)
        assert (played(machine).made, screen.footer(machine)) == (3, "A play > step B stop")
        tap(machine, "RIGHT", "RIGHT")
        assert played(machine).made == 5
        machine.press("A")
        while played(machine).made < 7:
            machine.wait(10)
        tap(machine, "B")
        machine.wait(5000)
        assert played(machine).made == 7 and at_table(machine)


def test_a_watched_moves_reason_stays_up_while_the_coach_thinks():
    session = calculation()
    reason = hint(new_coach("calculation"), session).reason
    with switched_on(session) as machine:
        machine.press(*WATCH)
        while not (played(machine).made and "Thinking" in screen_text(machine)):
            machine.wait(1)
        assert " ".join(screen.lines(machine)[:-1]) == reason


def test_the_setting_warns_once_a_game_is_proved_lost_and_only_then_counts_as_help():
    with switched_on(hopeless()) as machine:
        machine.wait(500)
        assert "No win" not in screen.footer(machine)
        machine.begin(calculation())
        tap(machine, *presses.menu("Settings"), "DOWN", "DOWN", "A", "B", "B")
        machine.wait(3000)
        machine.boot()
        for move in hopeless().moves():
            assert not progress(machine, 0).flags & HELPED
            tap(machine, *presses_for(machine, move))
            machine.wait(300)
            if screen.footer(machine).startswith("No win is left"):
                break
        assert progress(machine, 0).flags & HELPED
        assert hint(new_coach("calculation"), played(machine)).undo


@each_game
def test_a_watched_game_ends_and_a_win_is_counted_apart(game):
    win = next(win for win in WINS if win["game"] == game)
    with switched_on(session_of(win, len(moves_of(win)) - 12), draw=True) as machine:
        tap(machine, *WATCH)
        assert played(machine).status() == WON
        assert "With the coach's help" in screen.text(machine)
        figures = statistics(machine, GAMES.index(game))
        assert {key for key in figures if figures[key]} == {"played", "won_with_help"}


def hopeless():
    session = calculation()
    for _ in range(30):
        session.play(session.rules.legal_moves(session.position)[0])
    assert session.status() == PLAYING
    return session


def test_the_warning_undoes_to_where_a_win_is_possible():
    with switched_on(hopeless(), draw=True) as machine:
        tap(machine, *presses.HINT)
        offer = screen.lines(machine)[2].split()
        assert offer[0] == "Undo"
        tap(machine, "A")
        assert played(machine).made == 30 - int(offer[1])
        tap(machine, *presses.HINT)
        assert "B no" in screen.text(machine)


def test_a_player_may_ignore_the_warning_and_still_get_a_hint():
    with switched_on(hopeless()) as machine:
        tap(machine, *presses.HINT, "DOWN", "A", "A")
        assert played(machine).made == 31


@each_game
def test_in_a_cramped_heap_hints_are_the_same_and_so_is_the_screen(game):
    with switched_on(Session(game, 3)) as roomy, switched_on(Session(game, 3)) as cramped:
        cramped.firmware("gc").mem_free = lambda: 20_000
        for keys in [presses.HINT, ["A"]] * 6 + [[*presses.HINT, "B"], presses.tour(game)]:
            for machine in (roomy, cramped):
                machine.press(*keys)
                machine.settle()
            assert roomy.pixels() == cramped.pixels()
        assert not cramped.app.stack.stage.frozen and cramped.serial == ""


def test_a_coach_that_runs_out_of_memory_says_so_and_the_game_goes_on():
    def cramped(*_):
        raise MemoryError

    with switched_on(calculation()) as machine:
        tap(machine, "START")
        machine.module("ui.coaching.hint").advise = cramped
        tap(machine, "A")
        assert "No memory for a hint" in screen.text(machine)
        tap(machine, *presses.HINT, "A")
        assert played(machine).made == 1
