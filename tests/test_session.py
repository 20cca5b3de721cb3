"""Undo, redo and restart, and what becomes of the oldest moves of a very long game."""

import pytest

from games import WINS, moves_of, session_of
from patience.rules import WON, IllegalMove
from patience.session import HISTORY, Session
from patience_tools.record import format_record, parse_record
from saves import shuffled_about, table

HYPOTENUSE = next(win for win in WINS if win["game"] == "hypotenuse")


def test_a_refused_move_keeps_even_the_moves_to_redo():
    session = session_of(HYPOTENUSE, 10)
    session.undo()
    before = table(session)
    with pytest.raises(IllegalMove):
        session.play(0)
    assert table(session) == before and session.redo()


def test_an_unknown_game_or_a_wrong_pack_is_refused():
    with pytest.raises(ValueError, match="no such game"):
        Session("snap", 1)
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
