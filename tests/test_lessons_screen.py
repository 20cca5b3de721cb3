"""Lessons and puzzles, played by presses."""

import zlib

import pytest

import screen
from patience import GAMES
from patience.games import entry
from patience.session import Session
from patience_tools import presses
from patience_tools.games import part
from patience_tools.paths import DEVICE_PACKAGE
from saves import at_table, played, remembered, screen_text, switched_on, tap

each_game = pytest.mark.parametrize("game", GAMES)


def solutions(game):
    """For each lesson, its closing word and the presses of each move that lead there."""
    rules = entry(game).rules()
    text = (DEVICE_PACKAGE / f"games/{game}/data/lessons.txt").read_text()
    for lesson in text.removesuffix("END\n").split("= ")[1:]:
        _, start, _, *lines = lesson.splitlines()
        steps = {int(line[:8], 16): line[9:] for line in lines}
        position, cursor, keys = bytearray.fromhex(start[2:]), 0, []
        while not (step := steps.pop(zlib.crc32(position))).startswith("-2"):
            for move in rules.legal_moves(position):
                after = bytearray(position)
                rules.play(after, move)
                if zlib.crc32(after) in steps:
                    break
            these, cursor = presses.for_move(rules, position, cursor, move)
            keys += these
            position = after
        yield step[3:-1], keys


@each_game
def test_a_first_game_offers_the_lesson_and_the_puzzles_follow_and_nothing_is_counted(game):
    with switched_on() as machine:
        tap(machine, *presses.new_game(game, 7, strict=True)[:-1])
        before = remembered(machine)
        tap(machine, "A")
        assert screen.lines(machine)[0].startswith("Goal:")
        for closing, keys in solutions(game):
            tap(machine, *keys)
            assert closing in screen_text(machine)
            machine.wait(1000)
            tap(machine, "A")
        assert at_table(machine) and remembered(machine) == before
        assert machine.serial == ""


def test_a_wrong_move_is_not_made_and_gets_a_word_on_why():
    with switched_on() as machine:
        tap(machine, *["UP"] * 3, "A", "DOWN", "DOWN", "A", *["DOWN"] * 4, "A")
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
        assert "How to play" in screen.lines(machine)


def test_the_other_games_lesson_leaves_the_game_in_progress_and_its_clock_alone():
    with switched_on(Session("calculation", 1, strict=False)) as machine:
        tap(machine, "A", "RIGHT", "A")
        before = machine.pixels(), remembered(machine)
        tap(machine, *presses.menu("How to play"), "UP", "A", "A", "UP")
        machine.wait(20_000)
        tap(machine, "START")
        assert (machine.pixels(), remembered(machine)) == before
        tap(machine, "START")
        assert screen.lines(machine)[1] in ("Moves 2 0:00", "Moves 2 0:01")
        assert played(machine).rules.NAME == "calculation"


@pytest.mark.parametrize("ended", [False, True])
def test_leaving_a_lesson_with_a_second_b_takes_back_no_move_of_the_real_game(ended):
    session = next(part("calculation", "beginner").lost_games())
    if not ended:
        session.undo()
    with switched_on(session) as machine:
        tap(machine, *presses.menu("How to play"), "UP", "A", "A", "B", "B")
        assert played(machine).moves() == session.moves()
        tap(machine, "B")
        assert played(machine).made < session.made
