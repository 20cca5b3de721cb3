"""Whole games through the real main loop, by presses alone."""

import random

import pytest

import screen
from games import PYSOLFC, WINS, label, moves_of, random_play, session_of
from patience import GAMES
from patience.boards import BOARDS
from patience.buttons import SELECT, UP, A
from patience.games import entry
from patience.rules import LOST, WON
from patience.rules.cards import FACE_DOWN
from patience.rules.piles import pile
from patience.session import Session
from patience_tools import presses
from patience_tools.firmware.boardspecs import BUTTONS
from saves import cursor, played, set_setting, statistics, switched_on, tap

each_game = pytest.mark.parametrize("game", GAMES)


def first(game, status):
    return next(g for g in PYSOLFC if g["game"] == game and g["status"] == status)


def assert_table_shows(machine):
    """Each pile shows its top card, and a short one shows all its face-up cards."""
    session = played(machine)
    unit, row = machine.size[0] // 16, screen.sheet(screen.size_of(machine), "cards")[0].height
    if session.rules.NAME == "calculation":
        seen = screen.columns(machine)
        places = [unit * (16 + 10 * n) // 5 for n in range(4)]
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
@pytest.mark.parametrize("board", BOARDS[:4])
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
        assert played(machine).status() == WON
        assert "Streak 1" in screen.text(machine)
        assert machine.serial == ""


def test_presses_per_move_over_the_eight_wins():
    counts = {game: [] for game in GAMES}
    for win in WINS:
        plan = presses.play(session_of(win), moves_of(win))
        with switched_on(session_of(win)) as machine:
            for move in plan:
                machine.press(*move)
            assert played(machine).status() == WON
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
                machine.settle()
                before = cursor(machine)
                tap(machine, "B")
                assert_table_shows(machine)
                patched = machine.pixels()
                machine.boot()
                assert machine.pixels() == patched
                tap(machine, *presses.menu("Redo"), "A")
                while cursor(machine) != before:
                    tap(machine, "RIGHT")


@each_game
@pytest.mark.parametrize("strict", [True, False])
def test_the_moves_that_buttons_make_are_exactly_the_legal_ones(game, strict):
    controls = entry(game).controls()
    for seed in range(5):
        for session in random_play(game, seed, strict, limit=60):
            rules, position, offered = session.rules, session.position, set()
            for place in range(rules.PILES):
                for button in (A, UP, SELECT) * controls.stops_at(position, place):
                    proposal = controls.propose(position, place, button)
                    # The table asks the rules about a move that is made at once, and no other.
                    offered |= {
                        move
                        for move in proposal.moves
                        if proposal.keys or not rules.refusal(position, move)
                    }
            assert offered == set(rules.legal_moves(position))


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
            if session := played(machine):
                cards = session.position[session.position[0] : -1]
                assert sorted(card & ~FACE_DOWN for card in cards) == sorted(session.cards)
            for figures in (statistics(machine, 0), statistics(machine, 1)):
                assert figures["won"] + figures["won_with_help"] <= figures["played"]


@pytest.mark.parametrize("record", [first(game, "lost") for game in GAMES], ids=label)
def test_a_loss_leaves_the_cards_in_view_and_no_habit_throws_the_game_away(record):
    session = session_of(record, -1)
    with switched_on(session, draw=True) as machine:
        set_setting(machine, "automatic", 0)
        last = presses.for_move(session.rules, session.position, 0, moves_of(record)[-1])[0]
        tap(machine, *last)
        assert played(machine).status() == LOST
        assert f"Deal {record['deal']} lost" in screen.text(machine)
        assert_table_shows(machine)
        tap(machine, "SELECT", "UP", "START")
        assert "Restart" in screen.lines(machine)
        tap(machine, "B", "B")
        assert played(machine).status() == LOST
        tap(machine, "B")
        assert played(machine).position == session.position
        assert_table_shows(machine)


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
        assert played(machine).status() == WON
        tap(machine, "B")
        assert played(machine).position == session.position
