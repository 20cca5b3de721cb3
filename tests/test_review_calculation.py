"""Calculation's review: its win replays, and it claims only what is so."""

import re
from itertools import islice

import pytest

from calculation_games import can_be_won_with_luck, is_a_win, late_games
from games import WINS, session_of
from patience.games.calculation import GAME
from patience.games.calculation.rules import PILES, STOCK, play
from patience.rules import PLACES
from patience.rules.piles import pile, seen, top
from patience_tools.coaching import finished
from patience_tools.games.calculation.beginner import lost_games
from patience_tools.games.calculation.measure import after


def review_of(game):
    return finished(GAME.review(game.start(), game.moves()))


def check_fault(before, move, win, mistake):
    """Returns its kind."""
    position, ups, comers = bytearray(before), [], []
    source, target = divmod(move, PLACES)
    for each in win:
        card = top(position, each // PLACES)
        ups += [card] * (each % PLACES >= PILES)
        comers += [(card, top(position, target))] * (each % PLACES == target)
        play(position, each)
    card, under = top(before, source), top(before, target)
    named = [pile(before, number)[depth] for number, depth in mistake.marks]
    assert named in ([card], [card, under])
    kind = re.sub(r"\w+[{|}~]", "X", mistake.fault).removeprefix("the X ")
    assert {
        "went up sooner than in the win found": lambda: comers[0][0] == card,
        "took a rung that a win needs for another card": lambda: comers[0][0] != card,
        "covered the X, which a win needs first": lambda: ups.index(under) < ups.index(card),
        "was placed before a card that a win sends up": lambda: win[0] // PLACES < PILES,
        "used up an empty pile, which a win saves": lambda: not under and win[0] != move,
        "took the X, which a win saves for later": lambda: comers[0][1] == under,
        "covered the X; no later win was found": lambda: under,
    }[kind]()
    assert (target >= PILES) == kind.startswith(("went", "took a rung"))
    if mistake.gain[0]:
        assert ups.index(top(before, win[0] % PLACES)) > ups.index(top(before, STOCK))
    return kind


@pytest.mark.parametrize(("count", "least"), [(8, 2), pytest.param(60, 5, marks=pytest.mark.soak)])
def test_a_beginner_is_shown_a_win_and_told_truly_how_the_move_differs_from_it(count, least):
    kinds = set()
    for game in islice(lost_games(), count):
        review = review_of(game)
        (mistake,) = review.mistakes
        before, move = after(game, mistake.number - 1).position, game.moves()[mistake.number - 1]
        assert is_a_win(before, review.win) and mistake.better == review.win[0] != move
        kinds.add(check_fault(before, move, review.win, mistake))
    assert len(kinds) >= least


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
