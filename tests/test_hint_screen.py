"""The coach's warning that no win is left, in Calculation."""

import screen
from patience.player.progress import HELPED
from patience.rules import PLAYING
from patience_tools import presses
from patience_tools.coaching import hint, new_coach
from patience_tools.presses import choose, chosen, point_at
from saves import (
    calculation,
    played,
    presses_for,
    progress,
    switched_on,
    tap,
)


def test_the_setting_warns_once_a_game_is_proved_lost_and_only_then_counts_as_help():
    with switched_on(hopeless()) as machine:
        machine.wait(500)
        assert "No win" not in screen.footer(machine)
        machine.begin(calculation())
        choose(machine, "Settings", "Warn when lost <on>", "B", "B")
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


def hopeless():
    session = calculation()
    for _ in range(30):
        session.play(session.rules.legal_moves(session.position)[0])
    assert session.status() == PLAYING
    return session


def test_the_warning_undoes_to_where_a_win_is_possible():
    with switched_on(hopeless(), draw=True) as machine:
        choose(machine, "Hint")
        offer = chosen(machine).split()
        assert offer[0] == "Undo"
        tap(machine, "A")
        assert played(machine).made == 30 - int(offer[1])
        choose(machine, "Hint")
        assert "B no" in screen.text(machine)


def test_a_player_may_ignore_the_warning_and_still_get_a_hint():
    with switched_on(hopeless()) as machine:
        choose(machine, "Hint", "Play on anyway", "A")
        assert played(machine).made == 31


def test_watching_stops_at_the_warning_once():
    with switched_on(hopeless()) as machine:
        choose(machine, "Watch the coach")
        assert played(machine).made == 30
        point_at(machine, "Play on anyway")
        machine.press("A")
        for _ in range(10_000):
            if played(machine).made < 32:
                machine.step()
        assert played(machine).made == 32


def test_the_menus_first_item_is_the_hint_as_the_fixed_presses_take_it_to_be():
    assert presses.menu("Hint") == presses.HINT
