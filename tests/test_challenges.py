"""Challenges and their medals, and watching a fair deal won."""

from functools import cache

import pytest

import screen
from patience import GAMES
from patience.games.deals import CHALLENGES, EASY, deal_at
from patience.player.booking import medal, medal_for
from patience.player.settings import FLAGS, WARNS
from patience.rules import LOST, WON
from patience.session import Session
from patience_tools import presses
from patience_tools.coaching import play_out
from patience_tools.games import part
from saves import at_table, books, played, progress, statistics, switched_on, tap

MAP = [*presses.menu("Title screen"), "DOWN", "DOWN", "DOWN", "A"]
HINT = [*presses.HINT, "B"]
YES = ["DOWN", "A"]
WATCH = ["START", "DOWN", "A"]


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


def lose(machine):
    loss = Session("calculation", deal(1))
    while moves := loss.rules.legal_moves(loss.position):
        loss.play(moves[0])
    for move in presses.play(Session("calculation", deal(1)), loss.moves()):
        machine.press(*move)
        machine.wait(300)
    assert played(machine).status() == LOST
    return loss


def first_move(machine):
    first = winning(1)[: next(n for n, key in enumerate(winning(1)) if key in "A SELECT") + 1]
    tap(machine, *first, *["A"] * (not played(machine).made))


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
        tap(machine, *presses.HINT, *YES, "B")
    elif before:
        first_move(machine)
        tap(machine, *(["B"] if before == ["undo"] else presses.menu("Restart")), *YES)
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


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        (presses.HINT, "bronze"),
        (WATCH, "bronze"),
        (["B"], "silver"),
        (presses.menu("Undo"), "silver"),
        (presses.menu("Redo"), "silver"),
        (presses.menu("Restart"), "silver"),
    ],
)
def test_whatever_would_cost_a_medal_asks_first_and_a_hasty_press_declines(machine, keys, left):
    first_move(machine)
    flags = progress(machine, 0).flags
    tap(machine, *keys)
    assert f"a win earns {left} at best" in screen.text(machine)
    tap(machine, "A")
    assert (progress(machine, 0).flags, played(machine).made) == (flags, 1)


@pytest.mark.parametrize("keys", [["A"], ["B"], ["START", "A"], WATCH])
def test_so_it_does_after_a_loss_and_no_warning_comes_unasked(machine, keys):
    machine.app.player.settings[FLAGS] |= WARNS
    lose(machine)
    tap(machine, *keys)
    assert "at best" in screen.text(machine)
    assert medal_for(progress(machine, 0).flags) == 3


@pytest.mark.parametrize("own_move", [False, True])
def test_a_game_that_the_coach_played_throughout_earns_none(machine, own_move):
    if own_move:
        first_move(machine)
    tap(machine, *WATCH)
    assert ("there is no medal" in screen.text(machine)) != own_move
    machine.press(*YES)
    machine.wait(20_000)
    machine.boot()
    assert played(machine).made > 2
    machine.app.animate = False
    machine.press(*WATCH, *YES * (not own_move))
    machine.settle(1_000_000)
    assert played(machine).status() == WON and medals(machine) == ({1: 1} if own_move else {})


def test_a_challenge_replayed_from_the_last_ten_earns_its_medal(machine):
    first_move(machine)
    tap(machine, *presses.menu("Statistics"), "DOWN", "A", "A", *YES)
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
        machine.press("A")
        machine.settle(1_000_000)
        assert screen.footer(machine) == "A back to your game"
        tap(machine, "A")
        assert played(machine).moves() == session.moves() and "lost" in screen.text(machine)
        assert not any(statistics(machine, GAMES.index(game)).values())


def test_stopping_the_showing_returns_to_the_challenge(machine):
    loss = lose(machine)
    machine.press(*WATCH, *YES)
    machine.wait(5000)
    tap(machine, "B", "B", "START")
    assert "Challenge 1" in screen.text(machine) and played(machine).moves() == loss.moves()
