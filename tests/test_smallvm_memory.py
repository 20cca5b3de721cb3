"""Every scene has room to spare in the small VM's heap, and leaves nothing behind."""

import ast
from dataclasses import replace

import pytest

from patience import GAMES
from patience.games import entry
from patience.games.deals import listed
from patience.rules import WON
from patience.session import Session
from patience_tools import presses
from patience_tools.bench import heap, report, scripts
from patience_tools.bench.targets import HEAP_KB, NAMES, SOURCE_HEAP_KB, SPARE_KB
from patience_tools.install.tree import PACKAGE, installed_tree, source_tree
from patience_tools.smallvm.depth import on_cpython
from patience_tools.smallvm.machine import KB, Machine
from saves import shuffled_about

on_small_vm = pytest.mark.needs("micropython")
soak = pytest.mark.soak
each_game = pytest.mark.parametrize("game", GAMES)
SOURCES = {
    path.removeprefix(PACKAGE + "/"): text.decode()
    for path, text in source_tree().items()
    if path.startswith(PACKAGE) and path.endswith(".py")
}
SCENES = {path[7:-3] for path in SOURCES if path.startswith("scenes/")} - {"__init__"}

# After each turn, names the modules that were unloaded and are still alive, and any second copies.
LINGERING = """
gc.collect()
gc.freeze()
held = []
def report(shell, *_):
    HOLD
    gc.collect()
    for each in gc.get_objects():
        if type(each) is dict and "__spec__" in each and "__name__" in each:
            name = each["__name__"]
            if name not in sys.modules:
                print(name)
            elif each is not vars(sys.modules[name]):
                print(name + ":twice")
driver._report = report
"""

SAVE_IN_A_FULL_HEAP = """
import gc
exec(open("boot.py").read())
from patience.player.dealing import begin
from patience.player.saver import Saver
from patience.session import Session
from patience.storage.store import Store

store = Store(False)
saver = Saver(store, None)
play = begin(saver.player, Session("hypotenuse", 2, False))
for _ in range(1100):
    play.session.history.append(110)
    play.session.counts.append(0)
saver.flush()
for turn in range(30):
    saver.player.settings[2] = turn & 1
    junk = saved = None
    try:
        while True:
            junk = (junk,)
    except MemoryError:
        saved = saver.flush()
    junk = None
    saver.flush()  # has nothing to write, and takes its reserve again
    print(saved, store.sequence)
"""


@pytest.fixture(scope="module")
def machine():
    return Machine("micropython", installed_tree())


def scenes_of(game):
    parts = entry(game)
    loss = scripts.recorded(game, "lost")[0]
    needs = {
        "think": parts.coach,
        "look_back": parts.review,
        "review": parts.review,
        "showing": parts.review and parts.deals and listed(game, loss.deal),
    }
    return {scene for scene in SCENES if needs.get(scene, True)}


@pytest.fixture(scope="module")
def free(machine):
    return heap.by_scene(machine)["scenes"]


def least(free):
    return min(size for scenes in free.values() for size in scenes.values())


@on_small_vm
def test_every_scene_of_every_game_has_room_to_spare(free):
    assert {game: set(free[game]) for game in GAMES} == {game: scenes_of(game) for game in GAMES}
    assert set().union(*free.values()) == SCENES
    assert least(free) >= SPARE_KB * KB, "\n" + report.scene_table(free)


@on_small_vm
def test_the_names_never_need_a_table_that_a_played_heap_has_no_gap_for():
    assert Machine("micropython", installed_tree()).names <= NAMES


@soak
@on_small_vm
def test_the_repositorys_files_copied_by_hand_play_every_game_with_a_hint():
    script = []
    for game in GAMES:
        win = scripts.recorded(game)[0]
        script += [scripts.after(win, 0), "Hint", "A", "A"] * bool(entry(game).coach)
        script += scripts.playing(win)
    turns = Machine("micropython", source_tree()).squeeze(script, SOURCE_HEAP_KB).turns
    assert {turn.table[0] for turn in turns[1:] if turn.table[2] == WON} == set(GAMES)
    assert any("think" in turn.scenes for turn in turns)


@soak
@on_small_vm
def test_a_game_of_5000_moves_resumes_and_saves_in_the_same_heap(machine):
    win = scripts.recorded("hypotenuse")[0]
    session = Session(win.game, win.deal, variant=win.variant)
    for move in win.moves[:100]:
        session.play(move)
    moves = [*win.moves[:100], *shuffled_about(session, 4900, seed=1, wander=0.5)]
    save = machine.check([replace(win, moves=moves)]).save
    run = machine.squeeze(["B", *scripts.choosing(*presses.tour_steps(win.game))], HEAP_KB, save)
    assert run.turns[-1].move_count == 4999
    assert run.save != save


@soak
@on_small_vm
def test_the_heap_does_not_grow_from_game_to_game(machine):
    assert heap.growth(machine, 20)["heap_growth_bytes"] <= 0


@on_small_vm
@each_game
def test_nothing_is_allocated_while_idle_or_by_a_cursor_step(machine, game):
    assert heap.allocation(machine, game) == {"idle_bytes": 0, "cursor_bytes": 0}


@on_small_vm
def test_a_save_needs_no_free_memory():
    machine = Machine("micropython", installed_tree(packed=False))
    said = machine.evaluate(SAVE_IN_A_FULL_HEAP, heap=400_000).split("\n")[:30]
    assert said == [f"True {number}" for number in range(2, 32)]


def test_the_game_never_asks_how_much_memory_is_free():
    assert [
        path for path, text in SOURCES.items() if "mem_free" in text or "mem_alloc" in text
    ] == []


def test_modules_are_unloaded_in_one_place():
    calls = [
        (path, function.name)
        for path, text in SOURCES.items()
        if "unload" in text
        for function in ast.walk(ast.parse(text))
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Call) and "unload" in ast.unparse(node.func)
    ]
    assert calls == [("ui/shell.py", "_change_scene")]
    forgetting = {
        path for path, text in SOURCES.items() if "del sys.modules" in text or "modules.pop" in text
    }
    assert forgetting == {"ui/shell.py", "boards/__init__.py"}  # which runs the self-test


@on_small_vm
def test_no_scene_leaves_its_code_behind_and_no_module_is_there_twice(machine):
    def lingering(script, hold="pass"):
        return set(on_cpython(machine, LINGERING.replace("HOLD", hold), script).split())

    # The shell's own parts are loaded once, before any scene. A review's result has its classes.
    allowed = lingering([]) | {"patience.games.advice"}
    assert not [name for name in allowed if "twice" in name or ".scenes." in name]
    assert lingering(scripts.all_games()) <= allowed
    leaked = lingering(["A", "B"], "held.append(shell.scene)")
    assert {"patience.scenes.home", "patience.scenes.home:twice"} <= leaked
