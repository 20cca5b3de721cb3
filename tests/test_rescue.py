"""Calculation's rescue: it goes back to a real choice, gets further, and never peeks."""

import random
import re
from itertools import islice
from pathlib import Path

import pytest

from patience.games.calculation import GAME
from patience.games.calculation.rules import STOCK, legal_moves
from patience.rules import PLAYING, WON
from patience.rules.piles import height
from patience_tools.coaching import finished, hint
from patience_tools.commands.hint import _line
from patience_tools.games.calculation.beginner import lost_games
from patience_tools.games.calculation.measure import after, first_hopeless
from patience_tools.record import parse_record

LOOP = (Path(__file__).parent / "data" / "rescue-loop.txt").read_text()


def hopeless_games(count):
    for game in islice(lost_games(), count):
        if (first := first_hopeless(game)) < game.move_count:
            yield after(game, min(first + game.deal % 3 * 4, game.move_count - 1))


def undo(session, count):
    for _ in range(count):
        session.undo()


def carried(coach):
    """As the board makes one for each hint."""
    return GAME.coach(coach.memory)


@pytest.mark.parametrize("kept", [True, False])
@pytest.mark.parametrize("count", [2, pytest.param(30, marks=pytest.mark.soak)])
def test_a_rescue_places_every_card_that_was_seen(kept, count):
    for session in hopeless_games(count):
        coach = GAME.coach(None)
        left = max(0, height(session.position, STOCK) - 1)
        moves = hint(coach, session).undo
        assert moves
        undo(session, moves)
        assert len(legal_moves(session.position)) > 1
        if not kept:
            coach = GAME.coach(None)
        while height(session.position, STOCK) > left:
            coach = carried(coach)
            advice = hint(coach, session)
            assert not advice.undo
            session.play(advice.move)
        assert not finished(GAME.is_lost(session.position))


@pytest.mark.parametrize("kept", [True, False])
def test_following_the_hints_wins_the_game_that_once_looped(kept):
    session, coach = parse_record(LOOP), GAME.coach(None)
    warned_at = []
    while session.status() == PLAYING:
        advice = hint(coach, session)
        if advice.undo:
            assert all(height(session.position, STOCK) < left for left in warned_at)
            warned_at.append(height(session.position, STOCK))
            undo(session, advice.undo)
            coach = coach if kept else GAME.coach(None)
        else:
            session.play(advice.move)
    assert warned_at and session.status() == WON


def test_shuffling_the_cards_never_seen_changes_nothing_in_a_rescue():
    def rescued(session):
        left = height(session.position, STOCK)
        moves = hint(GAME.coach(None), session).undo
        undo(session, moves)
        coach, said = GAME.coach(None), [moves]
        while height(session.position, STOCK) >= left:
            advice = hint(coach, session)
            said.append((advice.move, advice.reason))
            session.play(advice.move)
        return said

    chance = random.Random(1)
    for session in hopeless_games(2):
        other = after(session, session.move_count)
        never_seen = slice(other.position[STOCK], other.position[STOCK + 1] - 1)
        cards = list(other.position[never_seen])
        other.position[never_seen] = chance.sample(cards, len(cards))
        assert rescued(session) == rescued(other)


@pytest.mark.soak
def test_separate_hints_on_a_shortened_record_never_loop():
    session, asked = parse_record(LOOP), set()
    while session.status() == PLAYING:
        assert session.moves() not in asked
        asked.add(session.moves())
        if warning := re.search(r"undo (\d+)", _line(after(session, session.move_count))):
            session = after(session, session.move_count - int(warning[1]))
        else:
            session.play(hint(GAME.coach(None), session).move)
