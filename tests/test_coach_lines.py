"""The board follows a coach's lines, and makes a new coach for each from the last one's memory."""

import marshal
from copy import deepcopy

import pytest

from patience.pages.hints import known_step
from patience.player.consulting import consult
from patience.player.play import practice
from patience.rules import PLAYING
from patience.session import Session
from patience_tools.coaching import finished, hint, new_coach, play_out
from patience_tools.games.calculation.beginner import lost_games
from patience_tools.games.calculation.measure import after, first_hopeless

soak = pytest.mark.soak


def step_for(play):
    if not known_step(play):
        finished(consult(play))
        marshal.dumps((play.line, play.memory))  # which refuses all but plain data
    return known_step(play)


def asked_at_every_move(session):
    coach, steps = new_coach(session.rules.NAME), []
    while session.status() == PLAYING:
        advice = hint(coach, session)
        steps.append((advice.move, advice.reason, list(advice.marks), advice.undo))
        session.play(advice.move)
    return steps


@pytest.mark.parametrize(
    ("game", "deal", "strict"),
    [
        # In these two the first move is forced.
        ("calculation", 22, True),
        ("hypotenuse", 5, True),
        pytest.param("calculation", 1, True, marks=soak),
        pytest.param("calculation", 2, False, marks=soak),
        pytest.param("hypotenuse", 3, True, marks=soak),
        pytest.param("hypotenuse", 4, False, marks=soak),
    ],
)
def test_the_board_plays_and_explains_as_a_coach_that_is_asked_at_every_move(game, deal, strict):
    session, play = Session(game, deal, strict), practice(Session(game, deal, strict))
    thoughts = forced = 0
    for expected in asked_at_every_move(session):
        thoughts += not known_step(play)
        step = step_for(play)
        if step[1] == "The only move":
            forced += 1
        else:
            assert step == expected
        play.make([step[0]])
    assert play.session.moves() == play_out(Session(game, deal, strict)).moves()
    assert thoughts + forced < session.move_count


@pytest.mark.parametrize("game", ["calculation", "hypotenuse"])
def test_a_forced_first_move_is_shown_to_the_coach_late(game):
    deal = 22 if game == "calculation" else 5
    play, coach = practice(Session(game, deal)), new_coach(game)
    while known_step(play):
        play.make([hint(coach, play.session).move])
    hint(coach, play.session)
    step_for(play)
    assert play.session.made and play.memory == coach.memory


def test_after_an_undo_the_coach_thinks_again_with_the_cards_seen_since():
    game = next(lost_games())
    made = first_hopeless(game) - 1
    play = practice(after(game, made))
    step_for(play)
    memory = play.memory
    play.make([game.moves()[made]])
    play.undo()
    assert not known_step(play)
    step_for(play)
    assert play.memory != memory


def test_thought_that_is_stopped_changes_nothing():
    game = next(lost_games())
    made = first_hopeless(game)
    play = practice(after(game, made))
    finished(consult(play))
    assert known_step(play)[3]  # a rescue, which notes the cards seen so far
    play.make(list(game.moves()[made : made + 4]))
    before = deepcopy((play.line, play.line_end, play.memory))
    for _ in consult(play):
        assert (play.line, play.line_end, play.memory) == before
