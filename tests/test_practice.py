"""The whole deal that ends each game's lessons."""

import tomllib

import pytest

import screen
from games import after
from patience import GAMES
from patience.games import entry
from patience.rules import WON
from patience.rules.cards import card_name
from patience.rules.piles import pile
from patience.session import Session
from patience_tools import lessons, presses
from patience_tools.games import part
from patience_tools.presses import choose, labels
from saves import remembered, switched_on, tap

each_game = pytest.mark.parametrize("game", GAMES)


def practice_deal(game):
    return tomllib.loads(lessons.source_path(game).read_text(encoding="utf-8"))["practice"]["deal"]


def begin(machine, game):
    machine.app.host.animates = False
    choose(machine, "How to play", entry(game).title + " lessons", "A whole deal")


@each_game
def test_a_beginner_wins_it_and_it_counts_only_as_a_lesson(game):
    start = Session(game, practice_deal(game))
    win = part(game, "beginner").play(start.deal, start.variant)
    with switched_on() as machine:
        books = remembered(machine)[1]
        begin(machine, game)
        for keys in presses.play(start, win.moves()):
            tap(machine, *keys)
            if "anyway" in screen.footer(machine):
                tap(machine, "A")
        assert machine.shell.scene.play.status == WON and "You won a" in screen.text(machine)
        tap(machine, "A")
        assert remembered(machine)[1] == books
        choose(machine, "How to play", entry(game).title + " lessons")
        assert labels(machine)[-1] == "A whole deal done"


def test_the_coach_speaks_before_a_bad_move_and_lets_the_player_choose():
    game, session = entry("calculation"), Session("calculation", practice_deal("calculation"))
    with switched_on() as machine:
        begin(machine, "calculation")
        play = machine.shell.scene.play
        while True:
            move = session.rules.legal_moves(session.position)[0]
            tap(
                machine, *presses.for_move(play.rules, play.position, play.progress.cursor, move)[0]
            )
            if game.caution(session.position, move):
                break
            assert len(screen.lines(machine)) == 1
            session.play(move)
        assert play.position == session.position and len(screen.lines(machine)) > 2
        tap(machine, "A")
        session.play(move)
        assert play.position == session.position


@each_game
def test_a_caution_marks_what_it_names_and_leaves_a_move_without_one(game):
    parts, said = entry(game), 0
    loss = next(part(game, "beginner").lost_games())
    for position in (after(loss, made).position for made in range(loss.made)):
        cautions = [parts.caution(position, move) for move in loss.rules.legal_moves(position)]
        assert None in cautions or game == "freecell"  # where every move may bury something
        for words, marks in filter(None, cautions):
            assert all(card_name(pile(position, n)[depth]) in words for n, depth in marks)
            said += 1
    assert said


@pytest.mark.parametrize("lesson", ["First steps", "A pile for kings", "A whole deal"])
def test_start_asks_before_it_leaves_a_lesson(lesson):
    with switched_on() as machine:
        choose(machine, "How to play", "Calculation lessons", lesson)
        title = lesson.upper().replace("O", "0")
        assert (screen.lines(machine)[0] == title) == (lesson != "First steps")
        choose(machine, "START", "No")
        assert machine.shell.scene.play
        choose(machine, "START", "Yes, leave")
        assert "How to play" in labels(machine)
