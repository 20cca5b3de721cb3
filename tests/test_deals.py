"""The lists of fair deals: what they hold, that the coach wins them, and their rebuilding."""

import random
from functools import partial
from statistics import fmean
from types import SimpleNamespace

import pytest

from cases import mostly_soak
from patience import GAMES
from patience.games import deals, entry, picking
from patience.games.deals import CHALLENGES, EASY, HARD, MEDIUM
from patience.pages.hints import known_step
from patience.player import Player
from patience.player.consulting import consult
from patience.player.play import Play
from patience.player.progress import Progress
from patience.player.settings import AUTOMATIC_MOVES
from patience.rules import PLAYING, WON
from patience.rules.cards import LAST_DEAL
from patience.rules.piles import height
from patience.session import Session
from patience_tools import grading, lists, parallel
from patience_tools.coaching import coach_wins, finished
from patience_tools.commands.deals import LISTS
from patience_tools.games import part

EACH_GAME = pytest.mark.parametrize("game", GAMES)
GRADED = [(game, variant) for game in GAMES for variant in entry(game).deals or ()]
EACH_LIST = pytest.mark.parametrize("game, variant", GRADED)
GRADES = (EASY, MEDIUM, HARD)
# Players' medals are saved by their place in these lists. Never change them.
RELEASED = {
    "calculation": """
        870 430 73 338 488 191 566 504 25 288 867 43 98 604 751 866 575 757 68 81 23 78 359 286
        554 768 806 580 120 824 59 590 433 77 730 829 872 641 832 385 390 238 836 493 480 60 526
        204 775 161 685 14 767 477 30 774 31 281 138 341 190 351 69 800 218 541 28 676 423 745 2
        301 671 858 270 787 675 454 464 630 316 664 753 52 374 428 633 679 702 76 94 777 135 37
        578 7 283 860 725 414
    """,
    "hypotenuse": """
        4862 5482 94 4247 301 5776 4092 4842 767 3491 4852 2370 653 2503 3876 3762 4940 4977
        1150 3641 4380 2641 3347 505 1727 3879 2314 2767 1207 221 2919 506 14 5428 5829 2323
        1957 2049 348 2694 3943 4611 218 2629 3929 5526 4856 822 5883 4066 3939 1817 174 339
        5106 1139 379 2256 4368 603 4006 5067 5671 1111 3887 3794 3317 3885 5326 4751 818 3444
        1633 4194 2781 5338 30 4653 4207 3412 88 3691 3772 4656 4446 3 2125 2918 4221 688 4420
        1961 3596 991 1187 2658 868 2985 1068 2990
    """,
}


def read(game, *whiches, variant=None):
    place = entry(game).variants.index(variant) if variant else -1
    return [
        picking.deal_at(game, which, n, place)
        for which in whiches
        for n in range(picking.count(game, which, place))
    ]


def watch(game, variant, deal, automatic):
    """As the Watch screen plays: the coach's lines, the safe moves if on, and the ending."""
    player = Player()
    player.settings[AUTOMATIC_MOVES] = automatic
    play = Play(Session(game, deal, variant=variant), Progress(), player)
    while play.status == PLAYING:
        if not known_step(play):
            finished(consult(play))
        play.make(play.ending or [known_step(play)[0]])
    return play.status


@pytest.fixture
def numba():
    pytest.importorskip("numba", reason="grading needs the `train` extra")


@EACH_LIST
def test_the_lists_are_full_and_repeat_no_deal(game, variant):
    graded, challenges = read(game, *GRADES, variant=variant), read(game, CHALLENGES)
    size = 300 if game in RELEASED else part(game, "graders").GRADE_SIZE
    assert all(len(read(game, which, variant=variant)) >= size for which in GRADES)
    assert len(set(graded)) == len(graded)
    assert len(set(challenges)) == len(challenges) == 100


@pytest.mark.parametrize("game", RELEASED)
def test_the_challenges_are_the_released_ones(game):
    assert read(game, CHALLENGES) == [int(deal) for deal in RELEASED[game].split()]


@pytest.mark.parametrize("game", ["hypotenuse", "klondike", "freecell"])
def test_the_challenges_rise_through_the_grades(game):
    grade_of = {deal: which for which in GRADES for deal in read(game, which)}
    grades = [grade_of[deal] for deal in read(game, CHALLENGES)]
    assert fmean(grades[:33]) < fmean(grades[33:67]) < fmean(grades[67:])


@EACH_GAME
def test_exactly_the_deals_of_the_lists_are_listed(game):
    graded = sorted(read(game, *GRADES))
    numbers = [*range(-1, graded[-1] + 2), 65536 + graded[0], LAST_DEAL]
    assert [deal for deal in numbers if deals.listed(game, deal)] == graded


@EACH_GAME
@pytest.mark.parametrize("which", GRADES)
def test_picks_are_spread_over_their_grade(game, which):
    random.seed(1)
    picks = {picking.pick(game, which) for _ in range(300)}
    assert 2 * len(picks) > min(300, picking.count(game, which)) and picks <= set(read(game, which))


@EACH_GAME
@pytest.mark.soak
def test_the_coach_wins_the_first_and_last_challenge(game):
    assert all(coach_wins(game, deal) for deal in read(game, CHALLENGES)[::99])


@mostly_soak("game, variant", GRADED, quick=2)
@pytest.mark.parametrize("automatic", [True, pytest.param(False, marks=pytest.mark.soak)])
def test_watching_wins_a_listed_deal(game, variant, automatic):
    assert watch(game, variant, read(game, HARD, variant=variant)[0], automatic) == WON


@pytest.mark.soak
@EACH_LIST
def test_watching_wins_a_sample_of_each_grade(game, variant):
    stride = 90 if game in RELEASED else 300
    for number, deal in enumerate(read(game, *GRADES, variant=variant)[20::stride]):
        assert watch(game, variant, deal, automatic=number % 2) == WON, deal


def beginner_cards(game, variant, deal):
    session = part(game, "beginner").play(deal, variant)
    return sum(height(session.position, pile) for pile in session.rules.FOUNDATIONS)


@EACH_LIST
@pytest.mark.soak
def test_the_beginner_gets_further_in_easy_deals_than_in_hard_ones(game, variant):
    easy, hard = (read(game, which, variant=variant)[:100] for which in (EASY, HARD))
    cards = partial(beginner_cards, game, variant)
    assert fmean(map(cards, easy)) > fmean(map(cards, hard))


@pytest.mark.soak
@EACH_LIST
def test_the_graders_still_put_the_grades_in_this_order(game, variant, numba):
    easy, medium, hard = (
        [grading.ease(game, variant, deal) for deal in read(game, which, variant=variant)[::45]]
        for which in GRADES
    )
    assert min(easy) >= max(medium) and min(medium) >= max(hard)


def made_up_graders(tried, is_fair, size):
    """To them, higher numbers are easier."""
    return SimpleNamespace(
        DEALS=tried,
        WON=0,
        AIMS=(0, 0.5, 1),
        GRADE_SIZE=size,
        is_fair=lambda deal, _: is_fair(deal),
        results=lambda deal, _: [deal],
    )


def test_the_grades_are_nearest_to_their_aims_but_take_in_the_challenges(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 1)
    monkeypatch.setattr(grading, "part", lambda *_: made_up_graders(range(1, 13), bool, 2))
    monkeypatch.setattr(grading, "CHALLENGE_COUNT", 3)
    assert [*grading.grade("", "", []).values()] == [[11, 12], [6, 7], [1, 2], [12, 7, 2]]
    assert [*grading.grade("", "", [3, 10, 5]).values()] == [[10, 12], [5, 6], [1, 3], [3, 10, 5]]


@pytest.fixture
def rebuild(tmp_path, monkeypatch):
    """Rebuilds with made-up graders. Returns the four lists."""
    monkeypatch.setattr(parallel, "cores", lambda: 1)
    monkeypatch.setattr(lists, "find_spec", lambda _: True)
    monkeypatch.setattr(grading, "check", lambda *_: "")

    def run(game, tried, is_fair):
        graders = made_up_graders(tried, is_fair, 300)
        for module in lists, grading:
            monkeypatch.setattr(module, "part", lambda *_: graders)
        if lists.main(["--game", game, "--out", str(tmp_path)]):
            return None
        with monkeypatch.context() as patch:
            patch.setattr(deals, "open_data", lambda name: open(tmp_path / name[6:], "rb"))
            return [read(game, which) for which in LISTS.values()]

    return run


@pytest.mark.parametrize("game", RELEASED)
@pytest.mark.parametrize("tried", [range(1, 6001), range(7001, 9001)], ids=["among", "beside"])
def test_a_rebuild_changes_the_grades_but_no_challenge(rebuild, capsys, game, tried):
    easy, medium, hard, challenges = rebuild(game, tried, lambda _: True)
    assert challenges == read(game, CHALLENGES) and {*challenges} < {*easy, *medium, *hard}
    assert len(easy) == len(medium) == len(hard) == 300
    assert easy[-1] == tried[-1] and easy[0] > medium[-1] and medium[0] > hard[-1]
    assert capsys.readouterr().err == ""


def test_a_challenge_that_the_coach_loses_stays_but_is_not_called_fair(rebuild, capsys):
    before = read("calculation", CHALLENGES)
    *grades, challenges = rebuild("calculation", range(1, 1400), lambda deal: deal != before[6])
    assert challenges == before and not any(before[6] in grade for grade in grades)
    errors = capsys.readouterr().err
    assert f"loses challenge 7, deal {before[6]}." in errors


def test_only_a_game_without_lists_gets_new_challenges(rebuild, monkeypatch, tmp_path):
    monkeypatch.setattr(lists, "DEVICE_PACKAGE", tmp_path / "nothing")
    *grades, challenges = rebuild("calculation", range(1, 1401), bool)
    assert challenges == sorted(sum(grades, []), reverse=True)[::9]


def test_too_few_fair_deals_write_nothing(rebuild, capsys, tmp_path):
    assert not rebuild("calculation", range(1, 930), lambda deal: deal % 2)
    assert "too few" in capsys.readouterr().err and not any(tmp_path.iterdir())


@EACH_GAME
@pytest.mark.parametrize("name", LISTS)
def test_the_command_prints_a_list(patience, game, name):
    code, out, _ = patience(f"deals {game.upper()} {name.title()}")
    assert (code, out.splitlines()) == (0, [str(deal) for deal in read(game, LISTS[name])])


def test_a_beginner_who_follows_the_lessons_wins_a_quarter_of_calculations_easy_deals():
    beginner = part("calculation", "beginner")
    easy, hard = (
        fmean(beginner.play(deal).status() == WON for deal in read("calculation", which)[::3])
        for which in (EASY, HARD)
    )
    assert easy > 0.25 > 2 * hard
