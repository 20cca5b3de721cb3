"""Klondike's coach, review and solver."""

import random
import re
from functools import cache

import pytest

from patience.games.advice import advise
from patience.games.deals import EASY, HARD, MEDIUM
from patience.games.klondike import GAME
from patience.games.klondike.rules import DRAW, PILES, RULES, STOCK, WASTE
from patience.games.klondike.steps import reach, table_of
from patience.games.picking import count, deal_at
from patience.rules import NO_MOVE, PLAYING, WON
from patience.rules.cards import FACE_DOWN, KING, RANK, card_name
from patience.rules.piles import height, pile, seen, top
from patience.session import Session
from patience.tableau.rules import TURNED, builds_on
from patience_tools.coaching import coach_wins, finished, hint, new_coach, play_out
from patience_tools.games.klondike import beginner, solver

each_variant = pytest.mark.parametrize("variant", GAME.variants)
NAME = re.compile(r"(?:10|[2-9AJQK])[{|}~]")


def after(position, moves):
    position = bytearray(position)
    for move in moves:
        RULES.play(position, move)
    return position


def marked(position, words, marks):
    """The cards that are marked, which must be those named, and have been seen."""
    cards = [pile(position, number)[place] for number, place in marks]
    if words == "Turns up a hidden card":
        assert len(cards) == 1 and cards[0] >= FACE_DOWN
        return []
    assert len(cards) <= 3 and all(card < FACE_DOWN for card in cards)
    assert NAME.findall(words) == [card_name(card) for card in cards]
    return cards


@cache
def advised(deal, variant):
    """Each position of a game by the coach, with its step and whether a line starts there."""
    session, game = Session("klondike", deal, variant=variant), []
    while session.status() == PLAYING:
        advice = hint(new_coach("klondike"), session)
        if advice.move == NO_MOVE:
            break
        for index, step in enumerate([(advice.move, advice.reason, advice.marks, 0), *advice.then]):
            game.append((bytearray(session.position), step, not index))
            session.play(step[0])
    return game


def holds(kind, cards, before, move):
    now = bytearray(before)
    turned = RULES.play(now, move) & TURNED
    source, target, _ = RULES.flights(before, move)[0]
    card = cards[0] if cards else 0
    hidden = [each ^ FACE_DOWN for each in now[now[0] : now[PILES]] if each >= FACE_DOWN]
    return {
        "No card needs it down here": lambda: move == RULES.safe_move(before),
        "See the whole stock first": lambda: move == DRAW and turned,
        "Every card can now go up": lambda: RULES.finish(before),
        "Draw to reach the X": lambda: move == DRAW and card in RULES.within_reach(now),
        "Turns up a hidden card": lambda: move != DRAW and turned,
        "Makes a gap for a king": lambda: not height(now, source),
        "Makes a gap for the X": lambda: not height(now, source) and card & RANK == KING,
        "Frees the X for the X": lambda: top(now, source) == card and builds_on(cards[1], card),
        "Frees the X to go up": lambda: top(now, source) == card and RULES.home(now, card),
        "The X can then go on it": lambda: builds_on(card, top(now, target)),
        "The X can then go up": lambda: RULES.home(now, card) == target,
        "Brings the X within reach": lambda: (
            card in RULES.within_reach(now) and card not in RULES.within_reach(before)
        ),
        "One more card is up": lambda: target > STOCK,
        "A hidden card could go on it": lambda: any(builds_on(c, top(now, target)) for c in hidden),
        "One card fewer in the stock": lambda: source == WASTE,
    }[kind]()


def test_every_kind_of_reason_is_true_and_marks_the_cards_that_it_names():
    kinds = set()
    for deal in range(1, 9):
        for variant in GAME.variants:
            for position, (move, words, marks, _), _ in advised(deal, variant):
                kind = NAME.sub("X", words)
                assert holds(kind, marked(position, words, marks), position, move), (deal, words)
                kinds.add(kind)
    assert len(kinds) == 15


@each_variant
def test_a_line_makes_the_safe_moves_as_the_table_would(variant):
    for deal in range(1, 9):
        for position, (move, words, _, _), _ in advised(deal, variant):
            assert RULES.safe_move(position) in (NO_MOVE, move) or words.startswith("Every")


@each_variant
def test_shuffling_the_unseen_cards_changes_no_hint(variant):
    chance, moves = random.Random(1), []
    for position, step, starts in advised(3, variant):
        if starts:
            other = bytearray(position)
            places = [n for n in range(other[0], len(other) - 1) if other[n] >= FACE_DOWN]
            for place, source in zip(places, chance.sample(places, len(places)), strict=True):
                other[place] = position[source]
            advice = finished(advise(new_coach("klondike"), other, moves))
            assert (advice.move, advice.reason, advice.marks) == step[:3]
        moves.append(step[0])


@each_variant
def test_the_cards_within_reach_are_those_that_draws_bring_to_the_top(variant):
    for position, _, _ in advised(1, variant)[30::5]:
        table, drawn, tops = table_of(position), bytearray(position), set()
        for _ in range(50 * bool(height(table, WASTE))):
            tops.add(top(drawn, WASTE))
            RULES.play(drawn, DRAW)
        assert sorted(pile(table, WASTE)[at] for at in reach(table)) == sorted(tops - {0})


@pytest.mark.parametrize("deal", [6, *(pytest.param(n, marks=pytest.mark.soak) for n in (1, 4, 8))])
@each_variant
def test_a_fresh_coach_at_every_move_comes_to_an_end(deal, variant):
    session = Session("klondike", deal, variant=variant)
    while session.status() == PLAYING:
        if (move := hint(new_coach("klondike"), session).move) == NO_MOVE:
            break
        session.play(move)
        assert session.made < 700


def test_with_nothing_to_gain_it_says_so_in_a_line():
    session = play_out(Session("klondike", 6))
    advice = hint(new_coach("klondike"), session)
    assert (advice.move, [*advice.then]) == (NO_MOVE, []) and 0 < len(advice.reason) <= 26


def landings(position, moves):
    """For each move but a draw: its card, its source, and the card that it lands on in a column."""
    position = bytearray(position)
    for move in moves:
        if move != DRAW:
            source, target, size = RULES.flights(position, move)[0]
            under = top(position, target) if target < PILES else None
            yield pile(position, source)[-size], source, under
        RULES.play(position, move)


def test_a_review_says_that_it_has_hindsight_and_its_win_does_what_it_says():
    kinds = set()
    for deal in range(15, 51):
        game = beginner.play(deal, GAME.variants[1 - deal % 2])
        moves = game.moves()
        review = finished(GAME.review(game.start(), moves))
        if game.status() == WON or not review.mistakes:
            assert not review.win and ("hindsight" in review.verdict) == (game.status() != WON)
            continue
        (mistake,) = review.mistakes
        position, made = after(game.start(), moves[: mistake.number - 1]), moves[mistake.number - 1]
        assert RULES.status(after(position, review.win)) == WON
        assert mistake.better == review.win[0] != made
        cards = marked(position, mistake.fault, mistake.marks)
        kind = NAME.sub("X", mistake.fault).removeprefix("in hindsight, a win ")
        win, own = list(landings(position, review.win)), next(landings(position, [made]), None)
        if kind.startswith("keeps"):
            place = 0 if "gap" in kind else cards.pop(0)
            assert place == (own[0] if "down" in kind else own[2])
            rival = next(card for card, _, under in win if under == place)
            assert rival != own[0] and cards == [rival] * (rival in seen(position)[position[0] :])
        elif kind == "leaves the X in the stock for now":
            assert own[:2] == (cards[0], WASTE) and win[0][0] != own[0]
        elif kind == "puts the X elsewhere":
            assert win[0][0] == own[0] == cards[0] and win[0][2] != own[2]
        elif kind == "draws first":
            assert mistake.better == DRAW
        else:
            assert kind == "plays the X first" and cards == [win[0][0]]
        kinds.add(kind)
    assert len(kinds) >= 5


def test_a_game_that_is_given_up_early_can_still_be_won():
    review = finished(GAME.review_so_far(Session("klondike", 1).start(), b""))
    assert not review.mistakes and "can still be won" in review.verdict


@each_variant
def test_the_solvers_wins_replay(variant):
    for deal in (1, 3, 5, 9):
        position = Session("klondike", deal, variant=variant).position
        result, moves = solver.solve(position, 60)
        assert result == "winnable" and RULES.status(after(position, moves)) == WON


def can_be_won(position, most):
    """By the rules alone, or None if that takes too many positions."""
    waiting, met = [position], {bytes(position)}
    while waiting and len(met) < most:
        here = waiting.pop()
        if here[0] == here[STOCK + 1]:
            return True
        for move in RULES.legal_moves(here):
            if bytes(following := after(here, [move])) not in met:
                met.add(bytes(following))
                waiting.append(following)
    return None if waiting else False


@pytest.mark.parametrize(
    "deals", [range(2, 16), pytest.param(range(16, 90), marks=pytest.mark.soak)]
)
def test_the_solver_agrees_with_a_search_of_every_legal_move(deals):
    lost = 0
    for deal in deals:
        game = beginner.play(deal, "draw3")
        position = after(game.start(), game.moves()[: max(0, game.made - 55)])
        if (truth := can_be_won(position, 600)) is not None:
            assert solver.solve(position, 60)[0] == ("winnable" if truth else "unwinnable")
            lost += not truth
    assert lost > 1


@pytest.mark.soak
@each_variant
def test_the_coach_wins_listed_deals(variant):
    place = GAME.variants.index(variant)
    for grade in (EASY, MEDIUM, HARD):
        assert count("klondike", grade, place) == 100
        for index in range(0, 100, 33):
            assert coach_wins("klondike", deal_at("klondike", grade, index, place), variant)
