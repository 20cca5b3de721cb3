"""Lessons and puzzles, played by presses."""

import pytest

import screen
from games import after, records
from patience.session import Session
from patience_tools.presses import choose, labels
from saves import (
    played,
    remembered,
    screen_text,
    switched_on,
    tap,
)


def test_a_wrong_move_is_not_made_and_gets_a_word_on_why():
    with switched_on() as machine:
        choose(machine, "How to play", "Calculation lessons", "A pile for kings")
        assert "one more king" in screen_text(machine)
        before = machine.pixels()
        tap(machine, "DOWN")
        assert "Still to come:" in screen.lines(machine)
        tap(machine, "B")
        assert machine.pixels() == before
        piles = screen.columns(machine, 1, 32)
        tap(machine, "RIGHT", "A")
        assert "the next king needs the K pile" in screen_text(machine)
        assert screen.columns(machine, 1, 32) == piles
        tap(machine, "B")
        assert "How to play" in labels(machine)


def test_the_other_games_lesson_leaves_the_game_in_progress_and_its_clock_alone():
    with switched_on(Session("calculation", 1, strict=False)) as machine:
        tap(machine, "A", "RIGHT", "A")
        before = machine.pixels(), remembered(machine)
        choose(machine, "How to play", "Hypotenuse lessons", "First steps", "UP")
        machine.wait(20_000)
        choose(machine, "START", "Yes, leave")
        assert (machine.pixels(), remembered(machine)) == before
        tap(machine, "START")
        assert screen.lines(machine)[1] in ("Moves 2 0:00", "Moves 2 0:01")
        assert played(machine).rules.NAME == "calculation"


@pytest.mark.parametrize("ended", [False, True])
def test_leaving_a_lesson_with_a_second_b_takes_back_no_move_of_the_real_game(ended):
    session = after(records("calculation", "lost")[0], None)
    if not ended:
        session.undo()
    with switched_on(session) as machine:
        choose(machine, "How to play", "Hypotenuse lessons", "First steps", "B", "B")
        assert played(machine).moves() == session.moves()
        tap(machine, "B")
        assert played(machine).made < session.made
