"""FreeCell's coach, review, solver and lists."""

import re
import time
from collections import Counter
from itertools import islice

import pytest

from cases import mostly_soak
from games import after, records
from patience.games.freecell.review import harm, review
from patience.games.freecell.rules import RULES
from patience.rules import NO_MOVE, WON, move_of
from patience.rules.cards import rank_name, suit
from patience.rules.piles import height, pile, top
from patience.session import Session
from patience.tableau.rules import builds_on
from patience_tools.coaching import coach_wins, finished, hint, new_coach, play_out
from patience_tools.commands.deals import LISTS, read_list
from patience_tools.games.freecell import beginner, solver


def marked(position, words, marks):
    """The marked cards, which must be those named, and the words without them."""
    cards = [pile(position, number)[place] for number, place in marks]
    name = r"(?:10|[2-9AJQK])[{|}~]"
    assert re.findall(name, words) == [rank_name(c) + "{|}~"[suit(c)] for c in cards]
    return cards, re.sub(name, "X", words)


def played(position, moves):
    """For each move: its source, its landing, the cards moved, and the card that they lie on."""
    position, facts = bytearray(position), []
    for move in moves:
        source, landing, count = RULES.flights(position, move)[0]
        facts.append((source, landing, pile(position, source)[-count:], top(position, landing)))
        RULES.play(position, move)
    return facts, position


def wins(position, moves):
    return RULES.status(played(position, moves)[1]) == WON


@mostly_soak("first", [1, 21, 41])
def test_every_reason_is_true_of_the_position_and_of_the_line(first):
    kinds = Counter()
    for deal in range(first, first + 8):
        session = Session("freecell", deal)
        advice = hint(new_coach("freecell"), session)
        line = [(advice.move, advice.reason, advice.marks, 0), *advice.then]
        position = session.position
        facts, end = played(position, [step[0] for step in line])
        assert RULES.status(end) == WON
        for index, (move, words, marks, _) in enumerate(line):
            cards, kind = marked(position, words, marks)
            kinds[kind] += 1
            (source, landing, moved, _), *later = facts[index:]
            left = pile(position, source)[: -len(moved)]
            builds = [(run[0], under) for _, to, run, under in later if to < 8]
            safe = RULES.safe_move(position)
            assert (safe != NO_MOVE) == (kind == "Safe: no card needs it")
            match kind:
                case "Safe: no card needs it":
                    assert move == safe
                case "Keep cells free: this frees one":
                    assert source >= 8 and not 8 <= landing < 12
                case "Empty this pile, to make room":
                    assert source < 8 and not left
                case "Work to empty this pile":
                    leaves = next(n for n, fact in enumerate(later) if left[0] in fact[2])
                    assert source not in [to for _, to, _, _ in later[:leaves]]
                case "Dig out the X, to send it up":
                    assert cards[0] in left
                    assert next(to for _, to, run, _ in later if cards[0] in run) >= 12
                case "Uncover the X, for the X":
                    assert cards[0] in left and (cards[1], cards[0]) in builds
                case "Free the X, to go on the X":
                    assert cards[0] in left and tuple(cards) in builds
                case _:
                    assert kind == "Build a run: the X goes on it later"
                    assert (cards[0], moved[-1]) in builds
            session.play(move)
    assert len(kinds) == 8


@mostly_soak("deal", range(1, 6))
def test_hints_that_are_each_thought_afresh_win(deal):
    assert play_out(Session("freecell", deal), fresh=True).status() == WON


def test_it_gives_up_on_a_game_that_only_goes_in_circles():
    position = Session("freecell", 1).position
    advice = finished(new_coach("freecell").think(position, [move_of(0, 1), move_of(1, 0)] * 60))
    assert (advice.move, advice.reason) == (NO_MOVE, "Going in circles: undo")


def test_a_search_that_finds_nothing_shows_its_progress_and_says_so():
    position = Session("freecell", 11982).position
    percents = list(new_coach("freecell").think(position, b""))
    assert percents == sorted(percents) and 50 < percents[-1] <= 100
    advice = finished(new_coach("freecell").think(position, b""))
    assert (advice.move, advice.reason, [*advice.then]) == (NO_MOVE, "No win found: try undo", [])


@mostly_soak("first", [1, 11, 41])
def test_a_review_names_a_move_that_lost_and_wins_with_a_better_one(first):
    blamed = 0
    for game in islice(beginner.lost_games(first), 6):
        found = finished(review(game.start(), game.moves()))
        assert bool(found.mistakes) != bool(found.verdict)
        for mistake in found.mistakes:
            before = after(game, mistake.number - 1).position
            assert wins(before, found.win)
            assert mistake.better == found.win[0] != game.moves()[mistake.number - 1]
            marked(before, mistake.fault, mistake.marks)
            if "no try won" in mistake.fault:
                blamed += 1
                assert solver.solve(after(game, mistake.number).position, 60)[0] == "unwinnable"
    assert blamed >= 3


def test_a_game_that_is_given_up_too_soon_has_no_mistake():
    game = after(records("freecell")[0], 30)
    found = finished(review(game.start(), game.moves()))
    assert (found.mistakes, found.verdict) == ([], "It can still be won. Ask for a hint.")


def test_what_a_move_is_said_to_cost_is_true():
    kinds = set()
    for game in records("freecell"):
        for position in (after(game, made).position for made in range(0, game.made, 2)):
            for move in RULES.legal_moves(position):
                cards, kind = marked(position, *harm(position, move))
                [(_, landing, moved, under)], then = played(position, [move])
                kinds.add(kind)
                card, other = cards[0], cards[-1]
                assert card == moved[0]
                assert {
                    "the X went up": landing >= 12,
                    "the X went up, away from the X": landing >= 12 and builds_on(other, card),
                    "the X took the last free cell": landing >= 8 and not RULES.free_cell(then),
                    "the X used up a cell": 8 <= landing < 12 and RULES.free_cell(then),
                    "the X used up an empty pile": landing < 8 and not height(position, landing),
                    "the X buried the X, wanted next": other in pile(position, landing)
                    and RULES.home(position, other),
                    "the X took the place on the X": other == under,
                }[kind]
    assert len(kinds) == 7


def searched_by_the_rules(start):
    """Whether any legal moves win."""
    waiting, met = [start], set()
    while waiting:
        position = waiting.pop()
        if position[0] == position[12]:
            return True
        for move in RULES.legal_moves(position):
            following = played(position, [move])[1]
            key = frozenset(bytes(pile(following, n)) for n in range(8)), bytes(following[12:17])
            if key not in met:
                met.add(key)
                waiting.append(following)
    return False


@mostly_soak("first", [4, 14, 24])
def test_the_complete_search_wins_by_the_rules_and_gives_up_only_where_they_do(first):
    for game in islice(beginner.lost_games(first), 3):
        mistake = finished(review(game.start(), game.moves())).mistakes[0]
        before, lost = (after(game, mistake.number - n).position for n in (1, 0))
        verdict, moves = solver.complete_search(before, time.monotonic() + 60)
        assert verdict == "winnable" and wins(before, moves)
        assert solver.solve(lost, 60) == ("unwinnable", []) and not searched_by_the_rules(lost)


def test_the_solver_wins_a_deal_and_keeps_to_its_time():
    position = Session("freecell", 1).position
    verdict, moves = solver.solve(position, 60)
    assert verdict == "winnable" and wins(position, moves)
    assert solver.solve(Session("freecell", 11982).position, 0.01) == ("unknown", [])


@pytest.mark.soak
def test_deal_11982_is_proved_lost():
    assert solver.solve(Session("freecell", 11982).position, 120) == ("unwinnable", [])


@mostly_soak("stride", [50, 3])
def test_the_coach_wins_the_listed_deals(stride):
    for which in LISTS.values():
        assert all(coach_wins("freecell", deal) for deal in read_list("freecell", which)[::stride])


def test_the_beginner_wins_a_quarter_of_the_easy_deals():
    deals = read_list("freecell", LISTS["easy"])[::10]
    assert 4 * sum(beginner.play(deal).status() == WON for deal in deals) >= len(deals)
