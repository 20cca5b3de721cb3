"""Challenges and their medals, and watching a fair deal won."""

from functools import cache

import pytest

import screen
from patience import GAMES
from patience.games.deals import CHALLENGES, EASY, deal_at
from patience.player.booking import medal
from patience.rules import WON
from patience.session import Session
from patience_tools import presses
from patience_tools.coaching import play_out
from patience_tools.games import part
from saves import at_table, books, played, progress, statistics, switched_on, tap

MAP = [*presses.menu("Title screen"), "DOWN", "DOWN", "DOWN", "A"]
HINT = [*presses.HINT, "B"]


def deal(challenge):
    return deal_at("calculation", CHALLENGES, challenge - 1)


@cache
def winning(challenge):
    moves = play_out(Session("calculation", deal(challenge))).moves()
    return sum(presses.play(Session("calculation", deal(challenge)), moves), [])


def win(machine, challenge):
    assert (played(machine).deal, played(machine).strict) == (deal(challenge), True)
    progress(machine, 0).cursor = 0
    machine.press(*winning(challenge))
    machine.settle()
    assert played(machine).status() == WON


def medals(machine):
    return {n + 1: won for n in range(100) if (won := medal(progress(machine, 0).book, n))}


@pytest.fixture
def machine():
    """At the first challenge, which is one press from the title, and a skipped lesson."""
    with switched_on() as machine:
        tap(machine, "SELECT", "B")
        machine.wait(4000)
        yield machine


@pytest.mark.parametrize(
    ("before", "name", "worth"),
    [([], "G0LD", 3), (["undo"], "SILVER", 2), (["restart"], "SILVER", 2), (HINT, "BR0NZE", 1)],
)
def test_the_medal_says_how_it_was_won_whatever_the_power_cuts(machine, before, name, worth):
    if before == HINT:
        tap(machine, *HINT)
    elif before:
        first = winning(1)[: next(n for n, key in enumerate(winning(1)) if key in "A SELECT") + 1]
        tap(machine, *first, *["A"] * (not played(machine).made))
        tap(machine, *(["B"] if before == ["undo"] else [*presses.menu("Restart"), "DOWN", "A"]))
    machine.wait(1000)
    machine.boot()
    win(machine, 1)
    assert f"Challenge 1 {name}" in screen.text(machine).replace("O", "0")
    machine.boot()
    assert medals(machine) == {1: worth}


def test_a_medal_is_never_lost_or_won_twice(machine):
    win(machine, 1)
    won = books(machine)
    tap(machine, "B", *HINT, "SELECT")
    assert played(machine).status() == WON and books(machine) == won
    tap(machine, *MAP, "LEFT", "A", *HINT)
    win(machine, 1)
    tap(machine, *presses.menu("Statistics"), "UP", "A", "DOWN", "A")
    assert statistics(machine, 0)["played"] == 0 and medals(machine) == {1: 3}


def test_the_next_is_one_press_from_a_win_and_being_stuck_blocks_only_those_far_ahead(machine):
    win(machine, 1)
    tap(machine, "SELECT")
    assert at_table(machine) and played(machine).deal == deal(2)
    tap(machine, *presses.menu("Title screen"), "SELECT")
    assert played(machine).deal == deal(3)
    tap(machine, *MAP, "RIGHT", "RIGHT", "A")
    assert screen.footer(machine) == "Win an earlier one first"
    tap(machine, "LEFT", "A")
    assert played(machine).deal == deal(5)


def test_the_same_deal_by_its_number_earns_no_medal():
    with switched_on(Session("calculation", deal(1))) as machine:
        win(machine, 1)
        assert medals(machine) == {}


def lost(game, number):
    beginner = part(game, "beginner")
    return next(beginner.lost_games(number)) if game == GAMES[0] else beginner.play(number, True)


@pytest.mark.parametrize("game", GAMES)
def test_a_lost_fair_deal_can_be_watched_won_and_that_counts_for_nothing(game):
    fair = (deal_at(game, EASY, index) for index in range(50))
    session = next(s for n in fair if (s := lost(game, n)).deal == n and s.status() != WON)
    with switched_on(session) as machine:
        machine.app.animate = False
        tap(machine, "START", "DOWN")
        assert "Watch it won" in screen.lines(machine)
        machine.press("A", "DOWN", "A")
        machine.settle(1_000_000)
        assert (played(machine).deal, played(machine).status()) == (session.deal, WON)
        assert not any(statistics(machine, GAMES.index(game)).values())
