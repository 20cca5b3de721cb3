"""The Hypotenuse solver: its wins replay, and its losses agree with a search of every move."""

import random

import pytest

from games import WINS, hypotenuse_position, session_of
from patience.games.hypotenuse.rules import RULES
from patience.rules import WON
from patience.rules.cards import FACE_DOWN, KING, card_of
from patience.rules.piles import pack
from patience.session import Session
from patience_tools.games.hypotenuse import solver
from patience_tools.games.hypotenuse.solver import solve
from patience_tools.notation import move_text

AMPLE = 600  # seconds, so that no test depends on the machine's speed
BOTH_RULES = pytest.mark.parametrize("strict", [True, False], ids=["strict", "free"])


def wins(position, moves):
    position = bytearray(position)
    for move in moves:
        RULES.play(position, move)
    return RULES.status(position) == WON


def winnable_by_any_moves(start):
    """Tries every legal move through the rules core, and prunes nothing."""
    met = {bytes(start)}
    waiting = [start]
    while waiting:
        position = waiting.pop()
        if RULES.status(position) == WON:
            return True
        for move in RULES.legal_moves(position):
            after = bytearray(position)
            RULES.play(after, move)
            if bytes(after) not in met:
                met.add(bytes(after))
                waiting.append(after)
    return False


def small_ending(chance, strict):
    """A few cards in a few piles. The kings are buried, to keep the search above small."""
    up = [n for _ in range(4) for n in sorted(chance.choices((9, 10, 11, 13), k=2), reverse=True)]
    cards = [card_of(rank, n // 2) for n in range(8) for rank in range(up[n] + 1, KING + 1)]
    kings = [card | FACE_DOWN for card in cards if card & 15 == KING]
    cards = [card for card in cards if card & 15 != KING]
    chance.shuffle(cards)
    stock = [card | FACE_DOWN for card in cards[: chance.choice((0, 2, 3))]]
    piles = [[] for _ in range(10)]
    for card in cards[len(stock) :]:
        chance.choice(piles[7:]).append(card)
    piles[7][:0] = kings
    if piles[7]:
        piles[7][-1] &= ~FACE_DOWN
    foundations = [[card_of(rank + 1, n // 2) for rank in range(up[n])] for n in range(8)]
    return pack([*piles, stock, *foundations], strict)


@BOTH_RULES
@pytest.mark.parametrize("deal", [2, 3])
def test_a_whole_deal_is_won_through_the_rules(deal, strict):
    position = Session("hypotenuse", deal, strict).position
    before = bytes(position)
    result, moves = solve(position, AMPLE)
    assert result == "winnable" and wins(position, moves)
    assert position == before


@pytest.mark.parametrize("share", [0.5, 0.8, 1])
def test_it_goes_on_from_the_middle_of_a_game(share):
    for game in WINS:
        if game["game"] == "hypotenuse":
            position = session_of(game, int(len(game["moves"].split()) * share)).position
            result, moves = solve(position, AMPLE)
            assert result == "winnable" and wins(position, moves)
            assert bool(moves) == (share < 1)


def test_a_win_that_needs_a_sideways_move_before_the_deal():
    piles = [""] * 7 + ["kc ks ks kh kh kd kd QS TD QS QH QH JS", "QD TH JS", "TS JH JD"]
    position = hypotenuse_position(piles, "QD QC JH", up=(13, 11, 10, 9, 10, 9, 11, 9))
    result, moves = solve(position, AMPLE)
    assert result == "winnable" and wins(position, moves)


@BOTH_RULES
def test_a_win_that_needs_the_second_twin(strict):
    # One foundation wants a jack. The other wants the ten, which lies under the second jack.
    piles = ["qc qc kc JC", "tc JC", "KC"]
    position = hypotenuse_position(piles, up=(10, 9) + (13,) * 6, strict=strict)
    wrong = bytearray(position)
    RULES.play(wrong, 10)
    assert solve(wrong, AMPLE) == ("unwinnable", [])
    result, moves = solve(position, AMPLE)
    assert result == "winnable" and wins(position, moves)
    assert move_text("hypotenuse", moves[0]) == "t2-f"


@BOTH_RULES
@pytest.mark.parametrize("endings", [24, pytest.param(120, marks=pytest.mark.soak)])
def test_every_verdict_agrees_with_a_search_of_all_moves(strict, endings):
    chance = random.Random(5)
    verdicts = []
    for _ in range(endings):
        position = small_ending(chance, strict)
        result, moves = solve(position, AMPLE)
        verdicts.append(result)
        if result == "winnable":
            assert wins(position, moves)
        else:
            assert result == "unwinnable" and not winnable_by_any_moves(position)
    assert min(verdicts.count("winnable"), verdicts.count("unwinnable")) >= endings // 12


def test_running_out_of_time_is_unknown():
    assert solve(Session("hypotenuse", 1).position, 0) == ("unknown", [])


def test_running_out_of_room_is_never_called_a_loss(monkeypatch):
    monkeypatch.setattr(solver, "_FIRST_ROUND", 5)
    monkeypatch.setattr(solver, "_LARGEST_ROUND", 10)
    assert solver._search(Session("hypotenuse", 2).position, iter(range(200))) == ("unknown", [])
