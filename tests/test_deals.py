"""The lists of fair deals: what they hold, that the coach wins them, and their rebuilding."""

import random
from statistics import fmean
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from patience import GAMES
from patience.games import deals
from patience.games.deals import CHALLENGES, EASY, HARD, MEDIUM
from patience.player.play import Play
from patience.player.progress import FINISHED
from patience.player.settings import AUTOMATIC_MOVES
from patience.rules import PLAYING, WON
from patience.rules.cards import LAST_DEAL
from patience.session import Session
from patience_tools import grading, lists, parallel
from patience_tools.coaching import coach_wins, hint, new_coach
from patience_tools.commands.deals import LISTS
from patience_tools.games import part

EACH_GAME = pytest.mark.parametrize("game", GAMES)
GRADES = (EASY, MEDIUM, HARD)


def read(game, *whiches):
    return [
        deals.deal_at(game, which, index)
        for which in whiches
        for index in range(deals.count(game, which))
    ]


def watch(game, deal, automatic):
    """As the Watch screen plays: one coach, the safe moves if they are on, and the ending."""
    settings = bytearray(AUTOMATIC_MOVES + 1)
    settings[AUTOMATIC_MOVES] = automatic
    play, coach = (
        Play(Session(game, deal, True), Mock(flags=FINISHED), settings, Mock()),
        new_coach(game),
    )
    while play.status == PLAYING:
        play.make(play.ending or [hint(coach, play.session).move])
    return play.status


@pytest.fixture
def numba():
    pytest.importorskip("numba", reason="grading needs the `train` extra")


@EACH_GAME
def test_the_lists_are_full_and_repeat_no_deal(game):
    graded, challenges = read(game, *GRADES), read(game, CHALLENGES)
    assert all(deals.count(game, which) >= 300 for which in GRADES)
    assert len(set(graded)) == len(graded)
    assert len(set(challenges)) == len(challenges) == 100


@EACH_GAME
def test_the_challenges_rise_through_the_grades(game):
    grade_of = {deal: which for which in GRADES for deal in read(game, which)}
    grades = [grade_of[deal] for deal in read(game, CHALLENGES)]
    assert grades == sorted(grades) and set(grades) == set(GRADES)


@EACH_GAME
def test_exactly_the_deals_of_the_lists_are_listed(game):
    graded = sorted(read(game, *GRADES))
    numbers = [*range(-1, graded[-1] + 2), 65536 + graded[0], LAST_DEAL]
    assert [deal for deal in numbers if deals.listed(game, deal)] == graded


@EACH_GAME
@pytest.mark.parametrize("which", GRADES)
def test_picks_are_spread_over_their_grade(game, which):
    random.seed(1)
    picks = {deals.pick(game, which) for _ in range(300)}
    assert len(picks) > 150 and picks <= set(read(game, which))


@EACH_GAME
def test_the_coach_wins_the_first_and_last_challenge(game):
    assert all(coach_wins(game, deal) for deal in read(game, CHALLENGES)[::99])


@EACH_GAME
@pytest.mark.parametrize("automatic", [False, True])
def test_watching_wins_a_listed_deal(game, automatic):
    assert watch(game, deals.deal_at(game, HARD, 0), automatic) == WON


@pytest.mark.soak
@EACH_GAME
def test_watching_wins_a_sample_of_each_grade(game):
    for number, deal in enumerate(read(game, *GRADES)[20::45]):
        assert watch(game, deal, automatic=number % 2) == WON, deal


@EACH_GAME
def test_the_beginner_gets_further_in_easy_deals_than_in_hard_ones(game):
    easy, hard = (
        fmean(grading.beginner_cards(game, deal) for deal in read(game, which)[:100])
        for which in (EASY, HARD)
    )
    assert easy > hard


@pytest.mark.soak
@EACH_GAME
def test_the_graders_still_put_the_challenges_in_this_order(game, numba):
    eases = [grading.ease(game, deal) for deal in read(game, CHALLENGES)[::5]]
    assert eases == sorted(eases, reverse=True)


def test_a_rebuilt_file_has_the_fair_deals_by_grade(numba, tmp_path, monkeypatch, capsys):
    game = "calculation"
    graders = SimpleNamespace(
        DEALS=range(1, 15), WON=0, is_fair=lambda deal: deal % 2, results=lambda deal: [deal]
    )
    for module in lists, grading:
        monkeypatch.setattr(
            module, "part", lambda game, name: graders if name == "graders" else part(game, name)
        )
    monkeypatch.setattr(parallel, "cores", lambda: 1)
    monkeypatch.setattr(grading, "GRADE_SIZE", 2)
    monkeypatch.setattr(grading, "CHALLENGE_COUNT", 6)
    command = ["--game", game, "--out", str(tmp_path)]
    assert lists.main(command) == 0
    assert "7 of deals 1 to 14 are fair" in capsys.readouterr().out
    monkeypatch.setattr(
        deals, "open_data", lambda _: open(tmp_path / game / "data/deals.bin", "rb")
    )
    assert [read(game, which) for which in GRADES] == [[11, 13], [7, 9], [1, 3]]
    assert read(game, CHALLENGES) == [13, 11, 9, 7, 3, 1]
    graders.DEALS = range(1, 5)
    assert lists.main(command) != 0
    assert "too few" in capsys.readouterr().err


@EACH_GAME
@pytest.mark.parametrize("name", LISTS)
def test_the_command_prints_a_list(patience, game, name):
    code, out, _ = patience(f"deals {game.upper()} {name.title()}")
    assert (code, out.splitlines()) == (0, [str(deal) for deal in read(game, LISTS[name])])
