"""Calculation's review: its win replays, and it claims only what is so."""

import textwrap
from itertools import islice

import pytest

from calculation_games import can_be_won, can_be_won_with_luck, is_a_win, late_games
from games import WINS, session_of
from patience.games.calculation import GAME
from patience.games.calculation.coach.blame import blame
from patience.games.calculation.rules import FOUNDATIONS, STOCK, legal_moves
from patience.rules import LOST
from patience.rules.piles import height, seen
from patience_tools.coaching import finished
from patience_tools.games.calculation.beginner import after, lost_games
from patience_tools.games.calculation.solver import _complete_search


def review_of(game):
    return finished(GAME.review(game.start(), game.moves()))


def checked_mistake(game):
    review = review_of(game)
    mistake, *later = review.mistakes
    for dead_end in later:
        session = after(game, dead_end.number)
        assert dead_end.number > mistake.number and finished(GAME.is_lost(session.position))
        session.undo()
        session.play(dead_end.better)
        assert not finished(GAME.is_lost(session.position))
    before = after(game, mistake.number - 1).position
    assert is_a_win(before, review.win)
    assert mistake.better == review.win[0] != game.moves()[mistake.number - 1]
    assert len(textwrap.wrap(mistake.reason, 18)) <= 4
    assert mistake.marks
    for place, depth in mistake.marks:
        assert (depth >= height(before, place)) == (place in FOUNDATIONS)
        assert place != STOCK or depth == height(before, STOCK) - 1
    return mistake


@pytest.mark.parametrize("count", [2, pytest.param(20, marks=pytest.mark.soak)])
def test_a_beginner_is_shown_a_win(count):
    for game in islice(lost_games(), count):
        checked_mistake(game)


def test_a_game_spoilt_near_its_end_is_blamed_on_a_move_that_lost():
    for game in late_games(20, stock=0):
        if game.status() == LOST:
            mistake = checked_mistake(game)
            if mistake.reason.startswith("Lost here"):
                assert not can_be_won(after(game, mistake.number).position)


@pytest.mark.soak
def test_a_mistake_in_plain_sight_loses_with_every_order_of_the_stock():
    losses = 0
    for game in late_games(40, stock=4):
        before = bytearray(game.position)
        for move in legal_moves(before) if can_be_won(before) else ():
            game.play(move)
            reason = finished(blame(before, 1, move, move, False)).reason
            assert len(textwrap.wrap(reason, 18)) <= 4
            if "turned" in reason:
                assert not can_be_won(game.position)
            else:
                assert reason.startswith("Lost here:") != can_be_won_with_luck(game.position)
            losses += reason.startswith("Lost here:")
            game.undo()
    assert losses >= 5


@pytest.mark.parametrize(("deal", "number"), [(18, 38), (27, 32)])
def test_bad_luck_leaves_a_plan_but_no_win(deal, number):
    game = next(lost_games(deal))
    before, move = after(game, number - 1).position, game.moves()[number - 1]
    assert "bad luck" in finished(blame(before, number, move, move, False)).reason
    position = after(game, number).position
    assert not finished(GAME.is_lost(position))
    assert finished(_complete_search(position)) is None


def test_progress_only_rises():
    game = next(lost_games())
    percents = list(GAME.review(game.start(), game.moves()))
    assert percents == sorted(percents) and percents[0] >= 0 and percents[-1] <= 100


def test_a_game_that_is_not_lost_gets_only_a_verdict():
    won = session_of(next(game for game in WINS if game["game"] == "calculation"), None)
    for game in won, after(won, 0), after(next(lost_games()), 45):
        review = review_of(game)
        assert review.verdict and not review.mistakes and review.win is None


def test_the_warning_speaks_exactly_when_no_order_of_the_stock_wins():
    for game in late_games(40, stock=3):
        lost = finished(GAME.is_lost(seen(game.position)))
        assert lost != can_be_won_with_luck(game.position)
