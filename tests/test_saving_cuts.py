"""The power is cut at every step of a save, and at random points of real play."""

import itertools
import random
from contextlib import suppress

import pytest

from games import PYSOLFC, WINS, moves_of, session_of
from patience import GAMES
from patience.rules import PLAYING, WON
from patience.session import Session
from patience_tools import presses
from patience_tools.simulator import Machine, PowerCut
from saves import (
    DAMAGED,
    at_table,
    calculation,
    played,
    presses_for,
    remembered,
    screen_text,
    set_setting,
    statistics,
    switched_on,
    tap,
)

CHIPS = ["pybadge", "pimoroni_picosystem"]


def every_cut(machine, action, repeats=1, steps=None):
    """Does the action from the same flash again and again, cut one step later each time.

    Yields with the board off, until the action has got through uncut.
    """
    machine.power_off()
    start = machine.flash.snapshot()
    for step in steps or itertools.count():
        for _ in range(repeats):  # each time the cut leaves other cells half done
            machine.power_off()
            machine.flash.restore(start)
            machine.boot()
            machine.flash.cut_after(step)
            try:
                action()
            except PowerCut:
                yield step
            else:
                machine.flash.cut_after(None)
                return


def moves_after_boot(machine):
    machine.boot()
    return played(machine).move_count


@pytest.mark.parametrize("board", CHIPS)
@pytest.mark.parametrize("earlier", [1, 70], ids=["first lap", "second lap"])
@pytest.mark.parametrize("usb", [False, True], ids=["battery", "USB"])
def test_a_cut_at_every_step_of_a_save_leaves_the_old_game_or_the_new(board, earlier, usb):
    with switched_on(calculation(), board=board, usb=usb) as machine:
        tap(machine, *["A", "B"] * earlier)
        outcomes = set()
        for _ in every_cut(machine, lambda: tap(machine, "A"), repeats=4):
            moves = moves_after_boot(machine)
            outcomes.add(moves)
            if DAMAGED in screen_text(machine):
                assert moves == 0
                machine.press("A")
            # The very next save must hold too, though it may meet half-erased cells.
            tap(machine, "A")
            assert moves_after_boot(machine) == moves + 1 and at_table(machine)
        assert outcomes == {0, 1} and machine.flash.metadata_erases == 0


def test_a_cut_in_the_first_move_counts_the_game_only_with_its_move():
    with switched_on(calculation()) as machine:
        for _ in every_cut(machine, lambda: tap(machine, "A")):
            assert moves_after_boot(machine) == statistics(machine, 0)["played"]


@pytest.mark.parametrize("board", CHIPS)
def test_a_cut_at_every_step_of_a_save_to_nvm_falls_back_to_the_drive(board):
    with switched_on(calculation(), board=board, boot=None) as machine:
        tap(machine, "A")
        machine.power_off()
        machine.usb = True
        machine.boot()

        def move_and_save():
            tap(machine, "A", "START", "UP", "A", "B")

        move_and_save()
        outcomes = set()
        for _ in every_cut(machine, move_and_save, repeats=8):
            moves = moves_after_boot(machine)
            outcomes.add(moves)
            if moves == 1 and len(set(machine.flash.nvm[:24])) > 1:
                assert DAMAGED in screen_text(machine)
        # 1 is the window that nvm cannot close: its one block held the only copy of move 2.
        assert outcomes | {2} == {1, 2, 3}


@pytest.mark.soak
def test_a_cut_while_the_file_is_made_leaves_a_board_that_saves():
    with Machine(draw=False) as machine:
        machine.flash.save = None
        start = machine.flash.snapshot()
        wiping = []
        # The steps between only write zeros, 17 to a sector, so each kind gets one turn or more.
        for step in itertools.chain(range(100), range(100, 1120, 35), itertools.count(1120)):
            machine.power_off()
            machine.flash.restore(start)
            machine.flash.cut_after(step)
            with suppress(PowerCut):
                machine.boot()
                break
            if machine.flash.wiped:
                wiping.append(step)
                continue
            machine.boot()
            machine.begin(calculation())
            tap(machine, "A")
            assert moves_after_boot(machine) == 1 and len(machine.flash.save) == 266_240
        # Only the rewrites of the FAT can cost the drive. The installer spares a board those.
        assert step > 1150 and 0 < len(wiping) < 12


@pytest.mark.parametrize("game", GAMES)
def test_a_cut_during_the_automatic_finish_books_exactly_one_win(game):
    win = next(win for win in WINS if win["game"] == game)
    session = session_of(win)
    for move in moves_of(win):
        if session.rules.finish(session.position):
            break
        session.play(move)

    def check():
        if moves_after_boot(machine) == session.move_count:
            assert statistics(machine, GAMES.index(game))["won"] == 0
            tap(machine, *["A"] * (not at_table(machine)), *presses.FINISH)
            machine.boot()
        book = statistics(machine, GAMES.index(game))
        assert played(machine).status() == WON
        assert (book["played"], book["won"]) == (1, 1)

    with switched_on(session) as machine:
        start = machine.flash.snapshot()
        for _ in every_cut(machine, lambda: tap(machine, *presses.FINISH)):
            check()
        for ms in range(0, 1500, 100):
            machine.power_off()
            machine.flash.restore(start)
            machine.boot()
            machine.press(*presses.FINISH)
            machine.wait(ms)
            check()


class Player:
    """Plays recorded and random games by the buttons, and keeps a score of its own."""

    def __init__(self, machine, chance):
        self.machine, self.chance = machine, chance
        # By game: played and won before this deal, the moves to follow, and those made already.
        self.score = dict.fromkeys(GAMES, (0, 0, None, 0))
        self.ended = dict.fromkeys(GAMES, (0, 0))  # played and won, with this deal

    def count(self, app):
        if session := app.session:
            played, won, _, given = self.score[session.rules.NAME]
            now = played + (len(session.history) > given), won + (session.status() == WON)
            self.ended[session.rules.NAME] = now
        return [self.ended[game] for game in GAMES]

    def deal(self):
        record = self.chance.choice(WINS + PYSOLFC)
        game, moves = record["game"], moves_of(record)
        follow = self.chance.random() < 0.7
        # Most start near the end, so that many cuts fall on wins and losses.
        made = max(0, len(moves) - self.chance.choice((3, 8, 20, 60))) if follow else 0
        self.count(self.machine.app)
        self.score[game] = (*self.ended[game], moves if follow else None, made)
        set_setting(self.machine, "automatic", not follow)
        self.machine.begin(session_of(record, made) if follow else Session(game, record["deal"]))

    def act(self):
        machine, app = self.machine, self.machine.app
        session = app.session
        script, given = self.score[session.rules.NAME][2:] if session else (None, 0)
        if not session or session.status() != PLAYING or (not script and session.made > 12):
            self.deal()
        elif not at_table(machine):
            machine.press("A")  # reads the message about a cut-off save
        elif script and session.made == len(script):
            self.deal()
        elif session.made > given and self.chance.random() < 0.08:
            machine.press("B")
        elif session.rules.finish(session.position):
            machine.press(*presses.FINISH)
        else:
            legal = (
                [script[session.made]] if script else session.rules.legal_moves(session.position)
            )
            machine.press(*presses_for(machine, self.chance.choice(legal)))


def watch_saves(machine, player, saves):
    """Notes what the board holds as each save begins, and which saves it finishes."""
    store, app = machine.module("storage.store").Store, machine.app

    def watched(name):
        write = getattr(store, name)

        def method(*arguments):
            state = remembered(machine), player.count(app), dict(player.score)
            saves["under way"] = [state] + [saves["to_drive"]] * (name == "to_nvm")
            if done := write(*arguments):
                saves["finished"] = saves[name] = state
            saves["under way"] = []
            return done

        setattr(store, name, method)

    watched("to_drive")
    watched("to_nvm")


@pytest.mark.parametrize(
    ("board", "cuts"),
    [
        (CHIPS[0], 200),
        pytest.param(CHIPS[0], 9000, marks=pytest.mark.soak),
        pytest.param(CHIPS[1], 1000, marks=pytest.mark.soak),
    ],
)
def test_random_cuts_of_real_play(board, cuts):
    chance = random.Random(board)
    with switched_on(board=board) as machine:
        player = Player(machine, chance)
        first = remembered(machine), player.count(machine.app), dict(player.score)
        saves = {"finished": first, "to_drive": first, "under way": []}
        for cut in range(cuts):
            watch_saves(machine, player, saves)
            if cut % 20:  # drawing would be half of this test's time
                machine.app.animate = False
                machine.screen.display.refresh = lambda: True
            with suppress(PowerCut):
                # A save has 17 steps. One cut in five falls between saves, if they let it.
                machine.flash.cut_after(chance.randrange(40))
                for _ in range(chance.randrange(1, 4) if chance.random() < 0.2 else 40):
                    player.act()
                    machine.wait(chance.randrange(1, 120))
            machine.flash.cut_after(None)
            machine.power_off()
            machine.usb = cut % 2 == 1
            if cut % 100 >= 98:
                machine.hold("SELECT")
            machine.boot()
            machine.release("SELECT")

            assert machine.serial == "", f"cut {cut}"
            back = remembered(machine)
            allowed = [
                state for state in [*saves["under way"], saves["finished"]] if state[0] == back
            ]
            assert allowed, f"cut {cut}"
            assert [(book[0], book[1]) for book in back[1]] == allowed[0][1], f"cut {cut}"
            if allowed[0] is not saves["finished"] and len(saves["under way"]) == 1:
                saves["to_drive"] = allowed[0]
            saves |= {"finished": allowed[0], "under way": []}
            player.ended, player.score = (
                dict(zip(GAMES, allowed[0][1], strict=True)),
                dict(allowed[0][2]),
            )
        assert all(won >= cuts // 1000 for _, won in player.ended.values())
        assert machine.flash.nvm_erases and not machine.flash.metadata_erases
