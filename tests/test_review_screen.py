"""Why did I lose? By presses, from the lost screen."""

import pytest

import screen
from patience import GAMES
from patience.player.progress import HELPED
from patience.rules import LOST, PLAYING
from patience.session import Session
from patience_tools.bench.scripts import recorded
from saves import played, progress, remembered, switched_on, tap

each_game = pytest.mark.parametrize("game", GAMES)


def lost(game):
    record = recorded(game, "lost")[0]
    session = Session(game, record.deal, record.strict)
    for move in record.moves:
        session.play(move)
    return session


@each_game
def test_it_is_the_first_choice_and_any_press_stops_it(game):
    with switched_on(lost(game)) as machine:
        before = machine.pixels(), remembered(machine)
        assert screen.footer(machine).startswith("A Why did I lose?")
        tap(machine, "START")
        assert screen.lines(machine)[2] == "Why did I lose?"
        machine.press("A")
        assert screen.footer(machine) == "Any key stops"
        tap(machine, "B")
        assert (machine.pixels(), remembered(machine)) == before


@each_game
def test_trying_again_goes_back_to_the_mistake_and_offers_the_better_move(game):
    session = lost(game)
    moves = session.moves()
    with switched_on(session) as machine:
        while "try again" not in screen.footer(machine):
            tap(machine, "A")
            number = int(screen.footer(machine).split(":")[0].replace("O", "0"))
            tap(machine, "A")
        assert "Better was" in screen.text(machine) and played(machine).status() == LOST
        tap(machine, "A")
        assert played(machine).moves() == moves[: number - 1]
        tap(machine, "A")
        assert played(machine).moves()[number - 1] != moves[number - 1]
        assert played(machine).status() == PLAYING
        assert progress(machine, GAMES.index(game)).flags & HELPED


def test_stepping_through_the_win_leaves_the_game_as_it_was():
    with switched_on(lost("calculation")) as machine:
        before = machine.pixels(), played(machine).moves()
        tap(machine, "A", *["RIGHT"] * 4)
        first = machine.pixels()
        tap(machine, "RIGHT", "LEFT")
        assert machine.pixels() == first
        tap(machine, *["RIGHT"] * 100)
        assert "It could be won" in screen.text(machine)
        tap(machine, "B")
        assert (machine.pixels(), played(machine).moves()) == before


def test_a_review_that_runs_out_of_memory_says_so():
    def cramped(*_):
        raise MemoryError

    with switched_on(lost("calculation")) as machine:
        machine.module("games.calculation").GAME.review = cramped
        tap(machine, "A")
        assert screen.footer(machine) == "No memory for a review"
        assert played(machine).status() == LOST
