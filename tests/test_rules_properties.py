"""Calculation and Hypotenuse, checked against rules written out again on plain lists."""

import random
import subprocess
import sys

import pytest

import games
from games import PYSOLFC, WINS, hypotenuse_position, label, session_of
from patience.games.calculation import rules as calculation
from patience.games.hypotenuse.rules import RULES
from patience.rules import LOST, NO_MOVE, PLAYING, WON
from patience.rules.piles import pile
from patience.session import Session
from patience_tools import paths
from patience_tools.notation import describe, move_text, parse_move

RANKS = "A23456789TJQK"
LADDERS = ["A23456789TJQK", "2468TQA3579JK", "369Q258JA47TK", "48Q37J26TA59K"]
each_kind = pytest.mark.parametrize(
    ("game", "strict"),
    [(game, strict) for game in ("calculation", "hypotenuse") for strict in (True, False)],
)


def positions(game, strict, seeds=4):
    played = [session_of(record, None) for record in PYSOLFC if record["game"] == game]
    return games.positions(game, strict, played[:seeds], seeds)


def builds_on(card, under):
    if "??" in (card, under):
        return False
    return RANKS.find(under[0]) == RANKS.find(card[0]) + 1 and (card[1] in "HD") != (
        under[1] in "HD"
    )


def wanted_up(seen):
    """The cards that Hypotenuse's foundations take. Only two of each ace exist."""
    tops = [cards[-1] for cards in seen["foundations"] if cards and cards[-1][0] != "K"]
    return {"A" + suit for suit in "CSHD"} | {RANKS[RANKS.find(r) + 1] + suit for r, suit in tops}


def tableau_moves(piles, wanted):
    """Each move's source, first card's index, target (None is up), and whether it is forward."""
    for source, cards in enumerate(piles):
        if cards and cards[-1] in wanted:
            yield source, len(cards) - 1, None, True
        for first in reversed(range(len(cards))):
            placed = first > 0 and builds_on(cards[first], cards[first - 1])
            for target, other in enumerate(piles):
                if builds_on(cards[first], other[-1]) if other else cards[first][0] == "K":
                    yield source, first, target, not placed and bool(first or other)
            if not placed:
                break


def expected_moves(seen, strict):
    if seen["game"] == "hypotenuse":
        found = list(tableau_moves(seen["piles"], wanted_up(seen)))
        moves = [f"t{s + 1}-" + ("f" if t is None else f"t{t + 1}") for s, _, t, _ in found]
        forward = any(move[3] for move in found)
        return moves + ["d"] * (seen["stock"] > 0 and not (strict and forward))
    tops = {f"w{n}": cards[-1] for n, cards in enumerate(seen["piles"], 1) if cards}
    tops |= {"s": seen["turned"]} if seen["turned"] else {}
    moves = [
        f"{source}-f{n + 1}"
        for source, card in tops.items()
        for n, cards in enumerate(seen["foundations"])
        if LADDERS[n][len(cards) :].startswith(card[0])
    ]
    if seen["turned"] and not (strict and any(move[0] == "s" for move in moves)):
        moves += ["s-w1", "s-w2", "s-w3", "s-w4"]
    return moves


def sideways_moves_needed(seen):
    """The fewest before a forward move, by a full search. None if none leads to one."""
    wanted = wanted_up(seen)
    layer = [tuple(map(tuple, seen["piles"]))]
    visited, depth = {tuple(sorted(layer[0]))}, 0
    while layer:
        following = []
        for piles in layer:
            for source, first, target, forward in tableau_moves(piles, wanted):
                if forward:
                    return depth
                after = list(piles)
                after[source], after[target] = (
                    piles[source][:first],
                    piles[target] + piles[source][first:],
                )
                if tuple(sorted(after)) not in visited:
                    visited.add(tuple(sorted(after)))
                    following.append(tuple(after))
        layer, depth = following, depth + 1
    return None


@each_kind
def test_the_legal_moves_are_those_of_the_rule_book(game, strict):
    for rules, position in positions(game, strict):
        seen = describe(rules, position)
        assert seen["legal"] == sorted(expected_moves(seen, strict)), seen


@pytest.mark.soak
def test_lost_in_hypotenuse_agrees_with_a_search_through_sideways_moves():
    needed = []
    for seed in range(50):
        chance = random.Random(seed)
        session = Session("hypotenuse", seed + 1)
        while session.status() == PLAYING and session.move_count < 160:
            session.play(chance.choice(session.rules.legal_moves(session.position)))
            if not pile(session.position, RULES.STOCK) and session.status() != WON:
                needed.append(sideways_moves_needed(describe(RULES, session.position)))
                assert (session.status() == LOST) == (needed[-1] is None)
    assert needed.count(None) > 20 and needed.count(1) > 0


@pytest.mark.parametrize(("clubs_up", "status"), [(7, PLAYING), (6, LOST)])
def test_splitting_a_run_can_keep_a_game_alive(clubs_up, status):
    position = hypotenuse_position(["kd 8C 7H", "qd 8S"], up=(clubs_up, 0, 0, 0, 0, 0, 0, 0))
    assert describe(RULES, position)["legal"] == ["t1-t2"]
    assert RULES.status(position) == status


def test_calculation_ends_exactly_when_no_move_is_left():
    outcomes = set()
    for rules, position in positions("calculation", False, seeds=20):
        seen = describe(rules, position)
        ended = "won" if seen["founded"] == 52 else "lost"
        assert seen["status"] == ("playing" if expected_moves(seen, False) else ended)
        outcomes.add(seen["status"])
    assert len(outcomes) == 3


@pytest.mark.parametrize(
    ("game", "extra"), [("calculation", {"s-w1", "s-w2", "s-w3", "s-w4"}), ("hypotenuse", {"d"})]
)
def test_free_play_differs_from_strict_in_one_point(game, extra):
    differences = set()
    for rules, strict in positions(game, True, seeds=2):
        free = strict[:-1] + b"\0"
        moves = set(rules.legal_moves(strict)) ^ set(rules.legal_moves(free))
        differences.add(frozenset(move_text(game, move) for move in moves))
        assert rules.status(strict) == rules.status(free)
    assert differences == {frozenset(), frozenset(extra)}


def is_safe(card, seen):
    if card[0] == "A":
        return True
    up = [other for cards in seen["foundations"] for other in cards]
    suits = ("CS" if card[1] in "HD" else "HD") + card[1]
    return all(up.count(RANKS[RANKS.find(card[0]) - 1] + suit) == 2 for suit in suits)


def test_a_card_goes_up_by_itself_exactly_when_it_is_safe():
    ranks = set()
    for rules, position in positions("hypotenuse", False, seeds=11):
        seen = describe(rules, position)
        tops = {f"t{n}-f": cards[-1] for n, cards in enumerate(seen["piles"], 1) if cards}
        safe = {move for move, card in tops.items() if is_safe(card, seen)}
        move = rules.safe_move(position)
        assert move_text("hypotenuse", move) in safe if safe else move == NO_MOVE
        assert safe <= set(seen["legal"])
        ranks |= {tops[move][0] for move in safe}
    assert ranks == set(RANKS)
    assert {calculation.safe_move(p) for _, p in positions("calculation", True, 1)} == {NO_MOVE}


@pytest.mark.parametrize("record", WINS, ids=label)
def test_a_won_game_is_decided_some_moves_before_its_end(record):
    session = session_of(record, -4)
    for move in session.rules.finish(session.position):
        session.play(move)
    assert session.status() == WON


def test_the_last_deal_has_nine_cards_and_none_for_the_first_pile():
    session = Session("hypotenuse", 1, strict=False)
    for _ in range(5):
        session.play(parse_move("hypotenuse", "d"))
    seen = describe(RULES, session.position)
    assert [len(cards) for cards in seen["piles"]] == [14, 14, 13, 12, 11, 10, 9, 8, 7, 6]
    assert seen["stock"] == 0 and "d" not in seen["legal"]


def test_the_rules_import_no_hardware():
    modules = [path.stem for path in (paths.DEVICE_PACKAGE / "rules").glob("[a-z]*.py")]
    code = (
        "import sys, typing, __future__\n"
        f"sys.path.insert(0, {str(paths.DEVICE_PACKAGE.parent)!r})\n"
        "before = set(sys.modules)\n"
        f"for name in {modules}: __import__('patience.rules.' + name)\n"
        "import patience.session\n"
        "print(*set(sys.modules) - before - set(sys.stdlib_module_names))"
    )
    result = subprocess.run(
        [sys.executable, "-I", "-S", "-c", code], capture_output=True, text=True
    )
    packages = {name.split(".")[1] for name in result.stdout.split() if name != "patience"}
    assert packages == {"games", "rules", "session"}
