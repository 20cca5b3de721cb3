"""The review of Hypotenuse: it is fair, does not peek, fits the screen and keeps to its budget."""

import random
import re
import textwrap
from functools import cache

import pytest

from games import hypotenuse_position, random_play
from patience.games.advice import advise
from patience.games.hypotenuse import GAME
from patience.games.hypotenuse.coach import splits
from patience.games.hypotenuse.coach.search import Search
from patience.games.hypotenuse.coach.words import explain
from patience.games.hypotenuse.rules import DEAL, RULES
from patience.rules import LOST, PLACES
from patience.rules.cards import FACE_DOWN
from patience.rules.piles import pile, seen
from patience.session import HISTORY, Session
from patience.tableau.rules import UP
from patience_tools.coaching import finished
from patience_tools.games.hypotenuse import beginner
from patience_tools.install.tree import installed_tree
from patience_tools.notation import move_text, parse_move
from patience_tools.smallvm.machine import Machine

DEALS = range(1, 9)


@cache
def game(deal):
    session = beginner.play(deal, GAME.variants[deal % 2])
    return session.start(), session.moves()


def told(start, moves):
    mistakes = finished(GAME.review(start, moves)).mistakes
    return [(each.number, each.better, each.fault, each.marks) for each in mistakes]


@cache
def mistakes_of(deal):
    return told(*game(deal))


def after(start, moves):
    position = bytearray(start)
    for move in moves:
        RULES.play(position, move)
    return position


def moves_from(text):
    return bytes(parse_move("hypotenuse", word) for word in text.split())


def check(start, moves, mistakes):
    assert len({number for number, *_ in mistakes}) == len(mistakes) <= 3
    for number, better, reason, marks in mistakes:
        position, made = after(start, moves[: number - 1]), moves[number - 1]
        assert better != made and better in RULES.legal_moves(position)
        assert made != RULES.safe_move(position) and not splits(position, made)
        assert marks and all(pile(position, place)[row] < FACE_DOWN for place, row in marks)
        assert reason.startswith("the deal") == (made == DEAL)
        assert ("more use where it lay" in reason) == (better == DEAL)
        place, row = marks[0]
        moved = better if made == DEAL else made
        assert place == moved // PLACES and len(pile(after(position, [moved]), place)) == row
        if "went up" in reason or "gap" in reason:
            assert (made % PLACES == UP) == ("went up" in reason)
        elif made != DEAL and len(marks) > 1:
            assert marks[1] == (made % PLACES, len(pile(position, made % PLACES)) - 1)


def test_most_of_a_beginner_s_games_show_a_legal_better_move():
    for deal in DEALS:
        check(*game(deal), mistakes_of(deal))
    assert sum(bool(mistakes_of(deal)) for deal in DEALS) > len(DEALS) / 2


@pytest.mark.parametrize("strict", [True, False], ids=["strict", "free"])
def test_random_play_is_blamed_for_moves_that_the_coach_would_not_make(strict):
    blamed = 0
    for seed in range(4):
        *_, session = random_play("hypotenuse", seed, strict)
        start, moves = session.start(), session.moves()
        mistakes = told(start, moves)
        check(start, moves, mistakes)
        for number, *_ in mistakes:
            advice = finished(advise(GAME.coach(None), after(start, moves[: number - 1]), b""))
            assert advice.move != moves[number - 1]
        blamed += bool(mistakes)
    assert blamed >= 2


def test_cards_that_the_player_had_not_seen_change_nothing():
    """Not even the card that the move itself turned up, or the row that it dealt."""
    chance = random.Random(1)
    for deal in DEALS:
        start, moves = game(deal)
        for number, *rest in mistakes_of(deal):
            other = beginner.shuffled(after(start, moves[: number - 1]), chance)
            assert told(other, moves[number - 1 : number]) == [(1, *rest)]


def test_a_game_without_mistakes_gets_a_verdict():
    review = finished(GAME.review(game(1)[0], b""))
    assert (review.mistakes, review.win) == ([], None)
    assert 0 < len(textwrap.wrap(review.verdict, 26)) <= 3


def test_the_order_of_moves_that_do_not_meet_is_no_mistake():
    tried = 0
    for deal in range(1, 40):
        start = Session("hypotenuse", deal).position
        moves = [move for move in RULES.legal_moves(start) if move != DEAL]
        piles = {place for move in moves for place in divmod(move, PLACES)}
        if len(moves) == 2 and len(piles) == 4:
            tried += 1
            assert told(start, bytes(moves[:1])) == told(start, bytes(moves[1:])) == []
    assert tried


@pytest.mark.parametrize(
    ("piles", "made", "line", "reason"),
    [
        (
            ["2c 7H", "7D", "8S"],
            "t2-t3",
            "t1-t3",
            "the 7~ took the place on the 8| that the 7} needed",
        ),
        (["2c 7H", "8S"], "d", "t1-t2", "the deal covered the 7}, which could move"),
        (["2c 2H", "3S"], "t2-f", "t1-t2", "the 3| was needed where it lay"),
        (["2c KH", "5S KS", ""], "t2-t3", "t1-t3", "the K| used up the gap"),
    ],
)
def test_a_reason_says_what_was_gained_and_given_up(piles, made, line, reason):
    position = hypotenuse_position(piles, "9C " * 19, up=(0, 0, 2, 0, 0, 0, 0, 0))
    mistake = explain(seen(position), 1, moves_from(made)[0], moves_from(line))
    assert (move_text("hypotenuse", mistake.better), mistake.fault) == (line, reason)
    assert mistake.gain == (", which turns up a card", ())


def test_progress_only_rises_and_the_start_is_left_alone():
    start, moves = game(2)
    before = bytes(start)
    percents = list(GAME.review(start, moves))
    assert percents == sorted(percents) and percents[0] == 0 and percents[-1] < 100
    assert start == before


def test_going_in_circles_takes_no_searches(monkeypatch):
    start, moves = game(2)
    index, there = next(
        (index, move)
        for index in range(len(moves))
        for position in [after(start, moves[:index])]
        for move in RULES.legal_moves(position)
        if splits(position, move)
    )
    circle = bytes([there, there % PLACES * PLACES + there // PLACES])
    long = moves[:index] + circle * ((HISTORY - len(moves)) // 2) + moves[index:]
    visits, visit = [], Search.visit
    monkeypatch.setattr(Search, "visit", lambda search: visits.append(1) or visit(search))
    short = told(start, moves)
    count = len(visits)
    assert [each[1:] for each in told(start, long)] == [each[1:] for each in short]
    assert len(visits) == 2 * count


@pytest.mark.needs("micropython")
@pytest.mark.soak
def test_the_installed_review_says_the_same_on_a_small_vm():
    program = f"""
from patience.games.hypotenuse import GAME
for start, moves in {[game(deal) for deal in DEALS[:6]]!r}:
    work = GAME.review(start, moves)
    try:
        while True:
            next(work)
    except StopIteration as end:
        print([(m.number, m.better, m.fault, m.marks) for m in end.value.mistakes])
"""
    lines = Machine("micropython", installed_tree(packed=False)).evaluate(program).splitlines()
    assert lines[-6:] == [str(mistakes_of(deal)) for deal in DEALS[:6]]


def test_the_beginner_repeats_itself_and_loses():
    session = beginner.play(1, "strict")
    assert session.status() == LOST and session.moves() == game(1)[1]


@pytest.mark.soak
def test_the_better_moves_win_more_often():
    pytest.importorskip("numba", reason="playing on needs the `train` extra")
    shuffled = beginner.measure(range(1, 101), 4)[-1]
    better, made = map(int, re.findall(r"(\d+) \(", shuffled))
    assert better > 1.2 * made
