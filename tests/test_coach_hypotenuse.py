"""The Hypotenuse coach: it does not peek, always has a move, ends the game and tells the truth."""

import random
import re

import pytest

from games import hypotenuse_position, random_play
from patience.files import END, open_data
from patience.games.advice import advise
from patience.games.hypotenuse import coach as hypotenuse_coach
from patience.games.hypotenuse.coach import Coach, search
from patience.games.hypotenuse.coach.score import STAGES, WEIGHTS
from patience.games.hypotenuse.rules import DEAL, RULES
from patience.games.hypotenuse.tableau import PILES
from patience.rules import NO_MOVE, PLACES, PLAYING, WON
from patience.rules.cards import FACE_DOWN, card_name, card_of, rank_name
from patience.rules.piles import pile, top
from patience.session import Session
from patience.tableau.rules import UP, builds_on
from patience_tools.coaching import hint, play_out
from patience_tools.notation import move_text

BOTH_RULES = pytest.mark.parametrize("strict", [True, False], ids=["strict", "free"])
# A card goes up once and comes into sequence once. At most one split precedes each such move.
MOST_MOVES = 2 * (104 + 104 + 5)


@pytest.fixture(params=[1, 20_000], ids=["least", "short"])
def hurried(request, monkeypatch):
    """The promises hold wherever a search is cut off, and short ones allow many more games."""
    monkeypatch.setattr(hypotenuse_coach, "MOST_WORK", request.param)


def at(position):
    session = Session("hypotenuse", 1)
    session.position = position
    return session


def advice_for(*args, **kwargs):
    advice = hint(Coach(), at(hypotenuse_position(*args, **kwargs)))
    return move_text("hypotenuse", advice.move), advice.reason


def said(coach, session):
    advice = hint(coach, session)
    return advice.move, advice.reason, advice.undo


def hidden(position):
    return sum(card >= FACE_DOWN for number in range(PILES) for card in pile(position, number))


def muddled(seed, strict):
    *_, session = random_play("hypotenuse", seed, strict, limit=10 + seed * 7)
    return session


@BOTH_RULES
@pytest.mark.parametrize("deals", [1, pytest.param(3, marks=pytest.mark.soak)])
def test_shuffling_the_unseen_cards_never_changes_a_hint(strict, deals):
    chance = random.Random(1)
    for deal in range(1, deals + 1):
        session, coach, twin_coach = Session("hypotenuse", deal, strict), Coach(), Coach()
        while session.status() == PLAYING and session.move_count < 70:
            real = bytes(session.position)
            places = [n for n in range(real[0], len(real) - 1) if real[n] >= FACE_DOWN]
            for place, other in zip(places, chance.sample(places, len(places)), strict=True):
                session.position[place] = real[other]
            shuffled = said(twin_coach, session)
            session.position[:] = real
            assert said(coach, session) == shuffled
            session.play(shuffled[0])


@BOTH_RULES
@pytest.mark.parametrize("seeds", [2, pytest.param(6, marks=pytest.mark.soak)])
def test_every_live_position_of_random_play_has_a_legal_hint(hurried, strict, seeds):
    coach = Coach()
    for seed in range(seeds):
        for session in random_play("hypotenuse", seed, strict, limit=120):
            if session.status() == PLAYING:
                before = bytes(session.position)
                move, _, undo = said(coach, session)
                assert not RULES.refusal(session.position, move)
                assert (session.position, undo) == (before, 0)


@BOTH_RULES
@pytest.mark.parametrize("fresh", [False, True], ids=["kept", "fresh"])
@pytest.mark.parametrize("automatic", [False, True], ids=["manual", "automatic"])
@pytest.mark.parametrize("seeds", [1, pytest.param(8, marks=pytest.mark.soak)])
def test_following_it_ends_the_game(hurried, strict, fresh, automatic, seeds):
    for seed in range(seeds):
        session, coach = muddled(seed, strict), Coach()
        met = set()
        while session.status() == PLAYING:
            assert len(met) < MOST_MOVES and bytes(session.position) not in met
            met.add(bytes(session.position))
            session.play(hint(Coach() if fresh else coach, session).move)
            while automatic and (move := RULES.safe_move(session.position)) != NO_MOVE:
                session.play(move, automatic=True)


@pytest.mark.parametrize("deals", [4, pytest.param(39, marks=pytest.mark.soak)])
def test_it_has_a_move_even_if_all_tables_hash_alike(monkeypatch, deals):
    monkeypatch.setattr(search, "_KEYS", 1)
    for deal in range(1, deals + 1):
        assert play_out(Session("hypotenuse", deal)).status() != PLAYING


@BOTH_RULES
def test_it_deals_when_nothing_else_helps(strict):
    advice = advice_for(["kc QC", "ks QS"], "JC JS", up=(13, 10) * 2 + (13,) * 4, strict=strict)
    assert advice == ("d", "No useful move is left")


@BOTH_RULES
def test_it_splits_a_run_when_only_that_goes_on(strict):
    piles = ["kc QC JD", "QS"]
    up = (13, 11, 13, 10, 13, 13, 13, 9)
    assert advice_for(piles, up=up, strict=strict) == ("t1-t2", "Frees the Q{ to go up")


def test_a_cancelled_or_undone_hint_leaves_no_trace():
    session, coach = Session("hypotenuse", 2), Coach()
    for _ in range(12):
        expected = said(Coach(), session)
        session.play(expected[0])
        hint(coach, session)
        session.undo()
        next(advise(coach, session.position, session.moves()), None)
        assert said(coach, session) == expected
        session.play(expected[0])


def check_reason(reason, position, moves):
    """`moves` are those that the coach went on to make, from the one explained."""
    source, target = divmod(moves[0], PLACES)
    tables = [position]
    for move in moves:
        tables.append(bytearray(tables[-1]))
        RULES.play(tables[-1], move)
    turned = [hidden(table) < hidden(position) for table in tables]
    shown = top(tables[1], source)
    uses = [n for n, move in enumerate(moves) if n and source in divmod(move, PLACES)]
    use = divmod(moves[uses[0]], PLACES) if uses else (None, None)
    name = rank_name(shown)
    truths = {
        "No useful move is left": moves[0] == DEAL and RULES.forward_move(position) == NO_MOVE,
        "Dealing now looks best": moves[0] == DEAL,
        "Turns up a card": turned[1],
        "Safe to send up": moves[0] == RULES.safe_move(position),
        f"Frees the {name} to go up": use == (source, UP),
        f"Frees the {name} to build on": use[1] == source,
        f"Frees the {name} to move": use[0] == source,
        "Makes a gap for a king": not shown and use[1] == source,
        f"Turns a card in {turned.count(False)} moves": turned[-1],
        "Empties a pile": not shown,
        "Builds up a foundation": target == UP,
        f"Uncovers the {name}": shown,
    }
    assert truths.get(reason), reason


@pytest.mark.parametrize("deals, least", [(1, 7), pytest.param(16, 11, marks=pytest.mark.soak)])
def test_every_reason_comes_true_and_fits_the_screen(deals, least):
    kinds = set()
    for deal in range(1, deals + 1):
        session, coach = Session("hypotenuse", deal, strict=deal % 2 == 0), Coach()
        told = []
        while session.status() == PLAYING:
            move, reason, _ = said(coach, session)
            told.append((reason, bytearray(session.position)))
            session.play(move)
        for index, (reason, position) in enumerate(told):
            assert len(reason) <= 26
            reason = re.sub("[{|}~]", "", reason)
            check_reason(reason, position, session.moves()[index : index + 100])
            kinds.add(re.sub(r"\b(\d+|[AJQK])\b", "", reason))
    assert len(kinds) >= least


@pytest.mark.soak
def test_it_wins_far_more_often_than_chance(monkeypatch):
    monkeypatch.setattr(hypotenuse_coach, "MOST_WORK", 20_000)
    games = [play_out(Session("hypotenuse", deal, deal % 2 == 0)) for deal in range(1, 101)]
    assert sum(game.status() == WON for game in games) >= 10


def test_a_card_builds_on_one_rank_higher_in_the_other_colour():
    cards = [(rank, suit) for rank in range(1, 14) for suit in range(4)]
    for rank, suit in cards:
        card = card_of(rank, suit)
        for under_rank, under_suit in cards:
            under = card_of(under_rank, under_suit)
            fits = under_rank == rank + 1 and under_suit // 2 != suit // 2
            assert builds_on(card, under) == fits
            assert not builds_on(card | FACE_DOWN, under) and not builds_on(card, under | FACE_DOWN)


def test_the_weights_file_matches_its_layout():
    with open_data("games/hypotenuse/data/weights.bin") as file:
        assert len(file.read()) == STAGES * WEIGHTS + len(END)


def test_a_reason_marks_the_card_that_it_names_or_turns_up():
    session, coach, named = Session("hypotenuse", 1), Coach(), 0
    while session.status() == PLAYING:
        advice = hint(coach, session)
        cards = [pile(session.position, number)[depth] for number, depth in advice.marks]
        if advice.reason == "Turns up a card":
            assert cards[0] >= FACE_DOWN
        else:
            assert re.findall(r"\w+[{|}~]", advice.reason) == [card_name(card) for card in cards]
            named += len(cards)
        session.play(advice.move)
    assert named
