"""Challenges and their medals."""

from functools import cache

import pytest

import screen
from cases import mostly_soak
from patience.games.calculation.rules import legal_moves
from patience.games.deals import CHALLENGES
from patience.games.picking import deal_at
from patience.player.booking import medal, medal_for
from patience.player.settings import WARNS
from patience.rules import LOST, WON
from patience.session import Session
from patience_tools import presses
from patience_tools.coaching import play_out
from patience_tools.games.calculation import beginner
from patience_tools.presses import choose, point_at
from saves import (
    at_table,
    books,
    played,
    progress,
    statistics,
    switched_on,
    tap,
)

MAP = ["Title screen", "Challenges"]
YES = "Yes, go on"


def deal(challenge):
    return deal_at("calculation", CHALLENGES, challenge - 1)


@cache
def winning(challenge):
    moves = play_out(Session("calculation", deal(challenge))).moves()
    return sum(presses.play(Session("calculation", deal(challenge)), moves), [])


def win(machine, challenge):
    assert (played(machine).deal, played(machine).strict) == (deal(challenge), True)
    progress(machine, 0).cursor = 0
    machine.app.host.animates = False
    machine.press(*winning(challenge))
    machine.settle()
    assert played(machine).status() == WON


def lose(machine):
    loss = Session("calculation", deal(1))
    while moves := loss.rules.legal_moves(loss.position):
        loss.play(moves[0])
    for move in presses.play(Session("calculation", deal(1)), loss.moves()):
        tap(machine, *move)
    assert played(machine).status() == LOST
    return loss


def first_move(machine):
    first = winning(1)[: next(n for n, key in enumerate(winning(1)) if key in "A SELECT") + 1]
    tap(machine, *first, *["A"] * (not played(machine).made))


def medals(machine):
    return {n + 1: won for n in range(100) if (won := medal(progress(machine, 0), n))}


@pytest.fixture
def machine():
    """At the first challenge, which is one press from the title, and a skipped lesson."""
    with switched_on() as machine:
        point_at(machine, "Calculation")
        choose(machine, "SELECT", "Skip it")
        machine.wait(4000)
        yield machine


@pytest.mark.parametrize(
    ("before", "name", "worth"),
    [
        ([], "G0LD", 3),
        (["B", YES], "SILVER", 2),
        (["Restart", "Yes, restart"], "SILVER", 2),
        (["Hint", YES, "B"], "BR0NZE", 1),
    ],
)
def test_the_medal_says_how_it_was_won_whatever_the_power_cuts(machine, before, name, worth):
    if name == "SILVER":
        first_move(machine)
    choose(machine, *before)
    machine.wait(1000)
    machine.boot()
    win(machine, 1)
    assert f"Challenge 1 {name}" in screen.text(machine).replace("O", "0")
    machine.boot()
    assert medals(machine) == {1: worth}


def test_a_medal_is_never_lost_or_won_twice(machine):
    win(machine, 1)
    won = books(machine)
    choose(machine, "B", "Hint", "B", "SELECT")
    assert played(machine).status() == WON and books(machine) == won
    choose(machine, *MAP, "LEFT", "A", "Hint", "B")
    win(machine, 1)
    choose(machine, "Statistics", "Clear these statistics", "Yes, clear")
    assert statistics(machine, 0)["played"] == 0 and medals(machine) == {1: 3}


def test_the_next_is_one_press_from_a_win_and_being_stuck_blocks_only_those_far_ahead(machine):
    win(machine, 1)
    tap(machine, "SELECT")
    assert at_table(machine) and played(machine).deal == deal(2)
    choose(machine, "Title screen")
    point_at(machine, "Calculation")
    tap(machine, "SELECT")
    assert played(machine).deal == deal(3)
    choose(machine, *MAP, "RIGHT", "RIGHT", "A")
    assert screen.footer(machine) == "Win an earlier one first"
    tap(machine, "LEFT", "A")
    assert played(machine).deal == deal(5)


@pytest.mark.parametrize(
    ("step", "left"),
    [
        ("Hint", "bronze"),
        ("Watch the coach", "bronze"),
        ("B", "silver"),
        ("Undo", "silver"),
        ("Redo", "silver"),
        ("Restart", "silver"),
    ],
)
def test_whatever_would_cost_a_medal_asks_first_and_a_hasty_press_declines(machine, step, left):
    first_move(machine)
    flags = progress(machine, 0).flags
    choose(machine, step)
    assert f"a win earns {left} at best" in screen.text(machine)
    tap(machine, "A")
    assert (progress(machine, 0).flags, played(machine).made) == (flags, 1)


@pytest.mark.parametrize("step", ["A", "B", "Why did I lose?", "Watch it won"])
def test_so_it_does_after_a_loss_and_no_warning_comes_unasked(machine, step):
    machine.shell.player.settings[WARNS] = True
    lose(machine)
    choose(machine, step)
    assert "at best" in screen.text(machine)
    assert medal_for(progress(machine, 0).flags) == 3


@mostly_soak("own_move", [False, True])
def test_a_game_that_the_coach_played_throughout_earns_none(machine, own_move):
    if own_move:
        first_move(machine)
    choose(machine, "Watch the coach")
    assert ("there is no medal" in screen.text(machine)) != own_move
    point_at(machine, YES)
    machine.press("A")
    machine.wait(10_000)
    machine.boot()
    assert played(machine).made > 2
    machine.app.host.animates = False
    if not own_move:
        choose(machine, "Watch the coach")
    point_at(machine, "Watch the coach" if own_move else YES)
    machine.press("A")
    machine.settle(1_000_000)
    assert played(machine).status() == WON and medals(machine) == ({1: 1} if own_move else {})


def test_a_challenge_replayed_from_the_last_ten_earns_its_medal(machine):
    first_move(machine)
    choose(machine, "Statistics", "Last ten deals", "A", "Yes, new game")
    assert screen.footer(machine) == "Challenge 1"
    win(machine, 1)
    assert medals(machine) == {1: 3}


@pytest.mark.parametrize(("number", "strict"), [(1, True), (1, False), (5, True)])
def test_so_does_its_deal_by_number_if_it_is_open_and_played_strictly(number, strict):
    with switched_on(Session("calculation", deal(number), strict)) as machine:
        machine.press(*winning(number))
        machine.settle()
        assert played(machine).status() == WON
        assert medals(machine) == ({1: 3} if (number, strict) == (1, True) else {})


def test_stopping_the_showing_returns_to_the_challenge(machine):
    loss = lose(machine)
    choose(machine, "Watch it won")
    point_at(machine, YES)
    machine.press("A")
    machine.wait(5000)
    tap(machine, "B", "B", "START")
    assert "Challenge 1" in screen.text(machine) and played(machine).moves() == loss.moves()


def test_the_menu_shows_the_medal_at_stake_and_the_title_those_won(machine):
    tap(machine, "START")
    assert "G0LD at stake" in screen.lines(machine)
    choose(machine, "Hint", YES, "B", "START")
    assert "BR0NZE at stake" in screen.lines(machine)
    tap(machine, "B")
    win(machine, 1)
    choose(machine, "Title screen")
    assert screen.lines(machine)[0] == "Calculation 1 won 1@"


def test_a_lost_challenge_is_called_one_and_again_is_for_gold(machine):
    lost = beginner.play(machine.session.deal, "strict", lambda table, _: legal_moves(table)[0])
    machine.app.host.animates = False
    machine.press(*sum(presses.play(machine.session, lost.moves()), []))
    machine.wait(4000)
    assert "Challenge 1 lost" in screen.lines(machine)
    tap(machine, "UP")
    if "Skip it" in screen.lines(machine):
        tap(machine, "B")
    tap(machine, "START")
    assert "G0LD at stake" in screen.lines(machine) and not machine.session.made
