"""Whole games through the real main loop, by presses alone."""

import random

import pytest

import screen
from games import PYSOLFC, WINS, label, moves_of, random_play, session_of
from patience import GAMES
from patience.boards import BOARDS
from patience.rules import LOST, PLAYING, WON
from patience.rules.cards import FACE_DOWN
from patience.rules.piles import pile
from patience.session import Session
from patience_tools import presses
from patience_tools.firmware.boardspecs import BUTTONS
from saves import switched_on, tap

each_game = pytest.mark.parametrize("game", GAMES)


def first(game, status):
    return next(g for g in PYSOLFC if g["game"] == game and g["status"] == status)


def assert_table_shows(machine):
    """Each pile shows its top card, and a short one shows all its face-up cards."""
    session = machine.app.session
    half, row = screen.sheet(screen.size_of(machine), "halves")[0].size
    if session.rules.NAME == "calculation":
        seen = screen.columns(machine, "halves")
        places = [(3 + 2 * n) * half for n in range(4)]
    else:
        seen = screen.columns(machine, top=row + 1)
        places = [n * machine.size[0] // 10 for n in range(10)]
    for number, x in enumerate(places):
        cards = [card for card in pile(session.position, number) if card < FACE_DOWN]
        shown = seen.pop(x, [])
        assert shown[-1:] == cards[-1:]
        assert shown == cards or len(cards) > 10
    assert not seen


@each_game
@pytest.mark.parametrize("board", BOARDS)
def test_a_game_is_won_from_the_first_power_on(game, board):
    win = first(game, "won")
    plan = presses.play(session_of(win), moves_of(win))
    with switched_on(draw=True, board=board) as machine:
        assert "Calculation Hypotenuse New game" in screen.text(machine)
        machine.press(*presses.new_game(game, win["deal"], strict=False))
        for number, move in enumerate(plan):
            if number % (4 if board == "pybadge" else 40) == 0:
                machine.settle()
                assert_table_shows(machine)
            machine.press(*move)
        machine.settle()
        assert machine.app.session.status() == WON
        assert "Streak 1" in screen.text(machine)
        assert machine.serial == ""


def test_presses_per_move_over_the_eight_wins():
    counts = {game: [] for game in GAMES}
    for win in WINS:
        plan = presses.play(session_of(win), moves_of(win))
        with switched_on(session_of(win)) as machine:
            for move in plan:
                machine.press(*move)
            assert machine.app.session.status() == WON
        counts[win["game"]] += map(len, plan)
    means = {game: round(sum(each) / len(each), 2) for game, each in counts.items()}
    assert means == {"calculation": 1.69, "hypotenuse": 3.45}


@each_game
def test_the_screen_after_many_small_changes_is_as_if_drawn_afresh(game):
    chance = random.Random(4)
    win = first(game, "won")
    with switched_on(session_of(win), draw=True) as machine:
        for number, move in enumerate(presses.play(session_of(win), moves_of(win))[:-1]):
            machine.press(*move)
            if chance.random() < 0.3:
                machine.settle()
            if number % 9 == 8:
                cursor = machine.app.table.book.cursor
                tap(machine, "B")
                assert_table_shows(machine)
                machine.app.table.redo()
                machine.app.table.book.cursor = cursor
                tap(machine, "LEFT", "RIGHT")
                patched = machine.pixels()
                machine.app.close()
                machine.boot()
                assert machine.pixels() == patched


@each_game
@pytest.mark.parametrize("strict", [True, False])
def test_the_moves_that_buttons_make_are_exactly_the_legal_ones(game, strict):
    """Tries every way from every cursor place: a button, then any choice among its offers."""
    ways = [[button] for button in ("A", "UP", "SELECT")]
    ways += [[*way, *["RIGHT"] * steps, "A"] for way in ways for steps in range(5)]
    ways += [["A", "B", "RIGHT", "A"], ["A", "UP"], ["A", "SELECT"]]
    with switched_on() as machine:
        machine.app.animate = False
        machine.app.profile.automatic = 0
        for session in random_play(game, 7, strict, limit=60):
            if session.made % 12 or session.status() != PLAYING:
                continue
            machine.begin(session)
            table, made = machine.app.table, set()
            for cursor in range(session.rules.PILES):
                for way in ways:
                    table.book.cursor = cursor
                    machine.app.back_to_table()
                    for name in way:
                        table.press(BUTTONS.index(name))
                        if table.session.made < session.made:  # B undid a move
                            table.session.redo()
                            break
                        if table.session.made > session.made:
                            made.add(table.session.moves()[session.made])
                            table.session.undo()
                            break
            assert made == set(session.rules.legal_moves(session.position))


@pytest.mark.parametrize("seed", range(4))
def test_random_presses_raise_nothing_and_lose_no_card(seed):
    chance = random.Random(seed)
    weights = [2 if name == "START" else 10 for name in BUTTONS]
    with switched_on(Session(GAMES[seed % 2], seed + 1, seed < 2), board=BOARDS[seed]) as machine:
        for name in chance.choices(BUTTONS, weights, k=2500):
            machine.press(name)
            if chance.random() < 0.02:
                machine.wait(chance.choice([100, 900]))
            assert machine.serial == ""
            if session := machine.app.session:
                cards = session.position[session.position[0] : -1]
                assert sorted(card & ~FACE_DOWN for card in cards) == sorted(session.cards)
            for book in machine.app.profile.books:
                assert book.won + book.won_with_help <= book.played


@pytest.mark.parametrize("record", [first(game, "lost") for game in GAMES], ids=label)
def test_after_a_loss_undo_and_a_new_game_are_a_press_away(record):
    session = session_of(record, -1)
    with switched_on(session, draw=True) as machine:
        machine.app.profile.automatic = 0
        last = presses.for_move(session.rules, session.position, 0, moves_of(record)[-1])[0]
        tap(machine, *last)
        assert machine.app.session.status() == LOST
        assert "cards went up" in screen.text(machine)
        assert screen.footer(machine) == "START new B undo A menu"
        tap(machine, "B")
        assert machine.app.session.position == session.position
        assert_table_shows(machine)
        tap(machine, *presses.menu("Redo"), "A", "START")
        assert (machine.app.session.made, machine.app.session.rules.NAME) == (0, record["game"])


@each_game
def test_a_decided_game_says_so_and_finishes_in_one_press(game):
    win = first(game, "won")
    session = session_of(win)
    for move in moves_of(win):
        if len(session.rules.finish(session.position)) > 1:
            break
        session.play(move)
    with switched_on(session, draw=True) as machine:
        assert screen.footer(machine) == "Decided! SEL to finish"
        tap(machine, "SELECT")
        assert machine.app.session.status() == WON
        tap(machine, "B")
        assert machine.app.session.position == session.position
