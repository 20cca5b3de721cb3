"""The Calculation solver, and the claim that every deal can be won."""

import pytest

from calculation_games import can_be_won, is_a_win, late_games
from games import PYSOLFC, random_play, session_of
from patience.rules.piles import STRICT
from patience.session import Session
from patience_tools.games.calculation.solver import solve
from patience_tools.record import parse_record

AMPLE = 600  # seconds, so that no result depends on the machine's speed
each_rules = pytest.mark.parametrize("strict", [True, False])

# The three twos come last, so f1 takes nothing until a 3, a 4 and so on to a king all wait on the
# piles. Two of those eleven share one of the four piles, with the higher one on top.
UNWINNABLE = """
game calculation
cards AC 2C 3C 4C
      AS AH AD 3S 3H 3D 4S 4H 4D 5C 5S 5H 5D 6C 6S 6H 6D 7C 7S 7H 7D 8C 8S 8H 8D
      9C 9S 9H 9D TC TS TH TD JC JS JH JD QC QS QH QD KC KS KH KD 2S 2H 2D
""".replace("\n      ", " ")


@each_rules
@pytest.mark.parametrize("deal", range(1, 4))
def test_a_deal_is_won_and_its_position_left_alone(deal, strict):
    position = Session("calculation", deal, strict).position
    result, moves = solve(position, AMPLE)
    assert position == Session("calculation", deal, strict).position
    assert result == "winnable" and is_a_win(position, moves)


@pytest.mark.parametrize("rules", ["strict", pytest.param("free", marks=pytest.mark.soak)])
def test_not_every_deal_can_be_won(rules):
    position = parse_record(f"{UNWINNABLE}rules {rules}").position
    assert solve(position, AMPLE) == ("unwinnable", [])


@each_rules
@pytest.mark.parametrize("stock", [0, 3, pytest.param(6, marks=pytest.mark.soak)])
def test_it_agrees_with_a_plain_search_late_in_a_game(stock, strict):
    results = set()
    for session in late_games(20, stock):
        position = session.position
        position[STRICT] = strict
        result, moves = solve(position, AMPLE)
        assert result == ("winnable" if can_be_won(position) else "unwinnable")
        assert is_a_win(position, moves) if result == "winnable" else moves == []
        results.add(result)
    assert len(results) == 2


@each_rules
def test_it_wins_from_a_start_that_somebody_else_made(strict):
    for seed in range(4):
        *_, session = random_play("calculation", seed, strict, limit=6)
        result, moves = solve(session.position, AMPLE)
        assert result == "winnable" and is_a_win(session.position, moves)


def test_a_finished_game_needs_no_moves():
    for game in PYSOLFC:
        if game["game"] == "calculation" and game["status"] != "playing":
            result = "winnable" if game["status"] == "won" else "unwinnable"
            assert solve(session_of(game, None).position, AMPLE) == (result, [])


def test_without_time_it_claims_nothing():
    assert solve(Session("calculation", 1).position, 0) == ("unknown", [])
