"""Undo, redo and restart, and what becomes of the oldest moves of a very long game."""

import random

import pytest

from games import WINS, moves_of, session_of
from patience import GAMES
from patience.rules import NO_MOVE, WON, IllegalMove
from patience.session import HISTORY, Session
from patience_tools.record import format_record, parse_record
from saves import shuffled_about, table

HYPOTENUSE = next(win for win in WINS if win["game"] == "hypotenuse")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_any_mix_of_moves_undo_redo_and_restart_agrees_with_a_list_of_positions(game, seed):
    chance = random.Random(seed)
    session = Session(game, seed + 1, strict=seed % 2 == 0)
    line, at = [bytes(session.position)], 0
    for action in chance.choices(["move", "undo", "redo", "restart"], [50, 25, 24, 1], k=600):
        legal = session.rules.legal_moves(session.position)
        if action == "move" and legal:
            session.play(chance.choice(legal))
            while (safe := session.rules.safe_move(session.position)) != NO_MOVE:
                session.play(safe, automatic=True)
            at += 1
            line[at:] = [bytes(session.position)]
        elif action == "undo":
            assert session.undo() == (at > 0)
            at = max(0, at - 1)
        elif action == "redo":
            assert session.redo() == (at < len(line) - 1)
            at = min(len(line) - 1, at + 1)
        elif action == "restart":
            session.restart()
            at = 0
        assert session.position == line[at]
    assert parse_record(format_record(session)).position == session.position


@pytest.mark.parametrize("game", GAMES)
def test_a_won_game_undoes_to_the_deal_and_redoes_to_the_win(game):
    win = next(win for win in WINS if win["game"] == game)
    session = session_of(win, None)
    assert sum(iter(session.undo, False)) == len(moves_of(win))
    assert session.position == session_of(win).position and session.moves() == b""
    assert sum(iter(session.redo, False)) == len(moves_of(win)) and session.status() == WON


def test_a_refused_move_keeps_even_the_moves_to_redo():
    session = session_of(HYPOTENUSE, 10)
    session.undo()
    before = table(session)
    with pytest.raises(IllegalMove):
        session.play(0)
    assert table(session) == before and session.redo()


def test_an_unknown_game_or_a_wrong_pack_is_refused():
    with pytest.raises(ValueError, match="no such game"):
        Session("klondike", 1)
    with pytest.raises(ValueError, match="104 cards, not 52"):
        Session("hypotenuse", cards=Session("calculation", 1).cards)


def test_1000_moves_can_be_undone_even_after_all_the_automatic_ones():
    session = session_of(HYPOTENUSE, 60)
    list(shuffled_about(session, 2000, seed=1, wander=0))
    for move in moves_of(HYPOTENUSE)[60:]:
        session.play(move, automatic=True)
    assert session.status() == WON and len(session.history) <= HISTORY
    assert sum(iter(session.undo, False)) >= 1000
    assert session.position == session.archive.position


def test_the_history_never_starts_in_the_middle_of_one_undo():
    session = session_of(HYPOTENUSE, 60)
    there, back = shuffled_about(session, 2, seed=1, wander=0)
    start = bytes(session.position)
    for _ in range(HISTORY):
        session.play(there)
        session.play(back, automatic=True)
    assert sum(iter(session.undo, False)) == HISTORY // 2 and session.position == start


@pytest.mark.parametrize(("count", "said"), [(HISTORY - 60, False), (1300, True), (5000, True)])
def test_a_record_leaves_out_circles_and_says_so(count, said):
    session = session_of(HYPOTENUSE, 60)
    list(shuffled_about(session, count, seed=2, wander=0.3))
    text = format_record(session)
    replayed = parse_record(text)
    assert replayed.position == session.position and session.move_count == count + 60
    assert (f"# Cut short: {session.move_count - replayed.move_count} moves" in text) == said


def test_a_record_whose_route_overflowed_is_legal_and_says_that_it_stops_early(monkeypatch):
    monkeypatch.setattr("patience.archive._ROUTE_LIMIT", 40)
    session = session_of(HYPOTENUSE, 60)
    list(shuffled_about(session, 1300, seed=2, wander=0))
    text = format_record(session)
    assert "1320 moves are missing, and it stops before the end" in text
    assert parse_record(text).position == session_of(HYPOTENUSE, 40).position
