"""Where a full heap has crashed the game, on the small VM."""

from dataclasses import replace
from itertools import islice

import pytest

from patience.rules import WON
from patience_tools import presses
from patience_tools.bench import scripts
from patience_tools.bench.targets import HEAP_KB
from patience_tools.games import part
from patience_tools.install.tree import installed_tree
from patience_tools.smallvm.machine import Machine, Table

pytestmark = pytest.mark.needs("micropython")

SAVE_IN_A_FULL_HEAP = """
import gc, sys
exec(open("boot.py").read())
from patience.session import Session
from patience.storage.saver import Saver
from patience.storage.store import Store

store = Store()
saver = Saver(store, False)
saver.start()
play = saver.player.begin(Session("hypotenuse", 2, False))
for _ in range(1100):
    play.session.history.append(110)
for turn in range(30):
    saver.player.set(2, turn & 1)
    junk = saved = None
    try:
        while True:
            junk = (junk,)
    except MemoryError:
        saved = saver.flush()
    junk = None
    gc.collect()
    print(saved, store.sequence)
"""


@pytest.fixture
def machine():
    return Machine("micropython", installed_tree())


def losses(count):
    games = islice(part("calculation", "beginner").lost_games(), count)
    return [Table("calculation", loss.deal, loss.strict, loss.moves()) for loss in games]


@pytest.mark.parametrize("count", [1, pytest.param(60, marks=pytest.mark.soak)])
def test_a_beginners_losses_are_reviewed_and_tried_again(machine, count):
    script = scripts.opening(scripts.recorded("calculation")[0])
    for loss in losses(count):
        script += [loss, "A", "RIGHT", "LEFT", "A", "A", "A", "wait:3000"]
    assert "memory" not in machine.squeeze(script, HEAP_KB).output


@pytest.mark.parametrize("heap_kb", [170, HEAP_KB])
def test_with_the_warning_on_a_win_is_saved_and_can_be_taken_back(machine, heap_kb):
    win = scripts.recorded("calculation")[0]
    script = [*scripts.opening(win), *presses.menu("Settings"), "DOWN", "DOWN", "A", "B", "B"]
    script += [replace(win, moves=[]), *scripts.playing(win), "wait:3000"]
    run = machine.squeeze(script, heap_kb)
    assert machine.squeeze([], heap_kb, run.save).table[2] == WON
    assert machine.squeeze([*script, "B"], heap_kb).table[2] != WON


def test_a_save_needs_no_free_memory(machine):
    said = machine.evaluate(SAVE_IN_A_FULL_HEAP, heap=400_000).split("\n")[:30]
    assert said == [f"True {number}" for number in range(1, 31)]
