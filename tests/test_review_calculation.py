"""Calculation's review: its win replays, and it claims only what is so."""

import textwrap
from itertools import islice

import pytest

from calculation_games import can_be_won, can_be_won_with_luck, is_a_win, late_games
from games import WINS, session_of
from patience.games.calculation import GAME
from patience.games.calculation.rules import FOUNDATIONS, STOCK, legal_moves
from patience.rules import LOST, PLAYING
from patience.rules.piles import height, seen
from patience_tools.games.calculation.beginner import after, counted, lost_games


def review_of(game):
    return counted(GAME.review(game.start(), game.moves()))[0]


def checked_mistake(game):
    review = review_of(game)
    (mistake,) = review.mistakes
    before = after(game, mistake.number - 1).position
    assert is_a_win(before, review.win)
    assert mistake.better == review.win[0] != game.moves()[mistake.number - 1]
    assert len(textwrap.wrap(mistake.reason, 18)) <= 4
    assert mistake.marks
    for place, depth in mistake.marks:
        assert (depth >= height(before, place)) == (place in FOUNDATIONS)
        assert place != STOCK or depth == height(before, STOCK) - 1
    return mistake


@pytest.mark.parametrize("count", [6, pytest.param(200, marks=pytest.mark.soak)])
def test_a_beginner_is_shown_a_win(count):
    for game in islice(lost_games(), count):
        checked_mistake(game)


def test_its_claims_agree_with_a_search_of_every_move():
    kinds = set()
    for game in late_games(60, stock=0):
        while game.status() == PLAYING:
            game.play(legal_moves(game.position)[0])
        if game.status() == LOST:
            mistake = checked_mistake(game)
            position = after(game, mistake.number).position
            if mistake.reason.startswith("Lost here"):
                assert not can_be_won(position)
                luck = "bad luck" in mistake.reason
                kinds.add(luck)
                if "turned" not in mistake.reason:
                    assert can_be_won_with_luck(position) == luck
    assert kinds == {True, False}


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
        lost, _ = counted(GAME.is_lost(seen(game.position)))
        assert lost != can_be_won_with_luck(game.position)
