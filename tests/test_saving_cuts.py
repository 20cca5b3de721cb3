"""The power is cut at every step of a save, and at random points of real play."""

import itertools
import random
from contextlib import suppress
from functools import cache

import pytest

from cases import mostly_soak
from games import CLASSICS, PYSOLFC, WINS, moves_of, session_of
from patience import GAMES
from patience.rules import PLAYING, WON
from patience.session import Session
from patience_tools import presses
from patience_tools.presses import choose
from patience_tools.simulator import Machine, PowerCut
from saves import (
    DAMAGED,
    at_table,
    calculation,
    every_cut,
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


def moves_after_boot(machine):
    machine.boot()
    return played(machine).move_count


@mostly_soak(
    "board, earlier, usb, repeats",
    # After 70 moves and their undoing, the slots are on their second lap.
    [
        (CHIPS[0], 1, True, 1),
        *itertools.product(CHIPS, [1, 70], [False, True], [4]),
    ],
)
def test_a_cut_at_each_step_of_a_save_leaves_the_old_game_or_the_new(board, earlier, usb, repeats):
    with switched_on(calculation(), board=board, usb=usb) as machine:
        machine.app.host.animates = False
        tap(machine, *["A", "B"] * earlier)
        outcomes = set()
        for _ in every_cut(machine, lambda: tap(machine, "A"), repeats):
            moves = moves_after_boot(machine)
            outcomes.add(moves)
            if DAMAGED in screen_text(machine):
                assert moves == 0
                machine.press("A")
            # The very next save must hold too, though it may meet half-erased cells.
            tap(machine, "A")
            assert moves_after_boot(machine) == moves + 1 and at_table(machine)
        assert outcomes == {0, 1} and machine.flash.metadata_erases == 0


@pytest.mark.soak
def test_a_cut_in_the_first_move_counts_the_game_only_with_its_move():
    with switched_on(calculation()) as machine:
        for _ in every_cut(machine, lambda: tap(machine, "A")):
            assert moves_after_boot(machine) == statistics(machine, 0)["played"]


@mostly_soak("board, repeats", [(CHIPS[0], 2), (CHIPS[0], 8), (CHIPS[1], 8)])
def test_a_cut_at_each_step_of_a_save_to_nvm_falls_back_to_the_drive(board, repeats):
    with switched_on(calculation(), board=board, boot=None) as machine:
        tap(machine, "A")
        machine.power_off()
        machine.usb = True
        machine.boot()

        def move_and_save():
            choose(machine, "A", "Save now", "B")

        move_and_save()
        outcomes = set()
        for _ in every_cut(machine, move_and_save, repeats):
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


class Player:
    """Plays recorded and random games by the buttons, and keeps a score of its own."""

    def __init__(self, machine, chance):
        self.machine, self.chance = machine, chance
        # By game: played and won before this deal, the moves to follow, and those made already.
        self.score = dict.fromkeys(GAMES, (0, 0, None, 0))
        self.ended = dict.fromkeys(GAMES, (0, 0))  # played and won, with this deal

    def count(self):
        if session := self.machine.session:
            played, won, _, given = self.score[session.rules.NAME]
            now = played + (len(session.history) > given), won + (session.status() == WON)
            self.ended[session.rules.NAME] = now
        return [self.ended[game] for game in GAMES]

    def deal(self):
        self.count()
        # The game with the fewest wins, or the long ones would have none.
        game = min(GAMES, key=lambda game: self.ended[game][1])
        record = self.chance.choice([r for r in WINS + PYSOLFC + CLASSICS if r["game"] == game])
        moves = moves_of(record)
        follow = self.chance.random() < 0.7
        # Most start near the end, so that many cuts fall on wins and losses.
        made = max(0, len(moves) - self.chance.choice((2, 4, 8, 30))) if follow else 0
        self.score[game] = (*self.ended[game], moves if follow else None, made)
        set_setting(self.machine, "automatic", not follow)
        self.machine.begin(session_of(record, made) if follow else Session(game, record["deal"]))

    def act(self):
        machine, session = self.machine, self.machine.session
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
    store = machine.shell.saver.saves
    fall_back = store._fall_back

    def watched(write, name):
        def method(*arguments):
            state = remembered(machine), player.count(), dict(player.score)
            saves["under way"] = [state] + [saves["to_drive"]] * (name == "to_nvm")
            if done := write(*arguments):
                saves["finished"] = saves[name] = state
            saves["under way"] = []
            return done

        return method

    @cache
    def watched_fallback():
        fallback = fall_back()
        fallback._write = watched(fallback._write, "to_nvm")
        return fallback

    store.to_drive = watched(store.to_drive, "to_drive")
    store._fall_back = watched_fallback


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
        first = remembered(machine), player.count(), dict(player.score)
        saves = {"finished": first, "to_drive": first, "under way": []}
        for cut in range(cuts):
            watch_saves(machine, player, saves)
            if cut % 20:  # drawing would be half of this test's time
                machine.app.host.animates = False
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
