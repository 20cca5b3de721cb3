"""The installed tree, alone on the path of a small VM: it plays, and it keeps to its limits."""

import json

import pytest

from patience import GAMES
from patience.rules import WON
from patience_tools import presses
from patience_tools.bench import scripts, work
from patience_tools.bench.targets import CALL_DEPTH, TARGETS
from patience_tools.cli import main
from patience_tools.install.tree import class_named, installed_tree
from patience_tools.smallvm.depth import deepest_call
from patience_tools.smallvm.machine import Machine

pytestmark = pytest.mark.needs("micropython")
soak = pytest.mark.soak
each_game = pytest.mark.parametrize("game", GAMES)
ONE_OF_EACH_KIND = ("pybadge", "pygamer", "pimoroni_picosystem", "raspberry_pi_pico")
# Stops the game when it first has nothing to do.
CODE_PY = """
class time:
    def sleep(seconds):
        if seconds >= 0.01:
            print(type(sys.modules["patience.main"].app.shell.scene.pages[0]).__name__)
            sys.exit(0)
sys.modules["time"] = time
exec(open("boot.py").read())
exec(open("code.py").read(), {"__name__": "__main__"})
"""


@pytest.fixture(scope="module")
def machine():
    return Machine("micropython", installed_tree())


def test_code_py_shows_the_title(machine):
    assert class_named(machine.evaluate(CODE_PY, strict=True).split()[-1]) == "Title"


@soak
@each_game
@pytest.mark.parametrize("board", ONE_OF_EACH_KIND)
def test_each_kind_of_board_shows_every_page_and_a_win(machine, board, game):
    win = scripts.recorded(game)[0]
    tour = scripts.choosing(*presses.tour_steps(game))
    run = machine.check([scripts.after(win, 0), *tour, *scripts.playing(win)], board, animate=True)
    assert run.table == (game, win.deal, WON)


@soak
@each_game
def test_calls_are_shallow(machine, game):
    saved = machine.check([scripts.after(scripts.recorded(game)[0], 5)]).save
    chain = deepest_call(machine, scripts.every_scene(game), saved)
    assert chain[2] == "patience/app.py App.step"
    assert 10 < len(chain) <= CALL_DEPTH, "\n".join(chain)


# The targets that are missed, and by how much at most: see docs/benchmark.md.
MISSED = {
    "klondike": {"cursor_instructions": 400_000},
    "freecell": {
        "move_median_instructions": 1_200_000,
        "move_p99_instructions": 7_000_000,
        "undo_instructions": 1_200_000,
        "page_instructions": 19_000_000,
    },
    "calculation": {"move_p99_instructions": 1_800_000},
}


def over_target(figures, unit, missed=()):
    limits = {key: limit for key, (_, limit) in TARGETS.items() if key.endswith(unit)}
    measured = {key: figures[key] for key in limits.keys() & figures}
    assert measured
    limits.update(missed)
    return {key: value for key, value in measured.items() if not 0 < value <= limits[key]}


@soak
def test_bench_meets_the_pixel_targets_and_says_what_is_missing(monkeypatch, capsys):
    monkeypatch.setattr("patience_tools.bench.measure.has_valgrind", lambda: False)
    assert main(["bench", "--json", "--only", "moves", "--only", "pages"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert not [key for key in report if key.endswith("_instructions") and report[key]]
    assert "valgrind" in report["notes"][0]
    assert over_target(report, "_pixels", {"move_median_pixels": 2_800}) == {}


@soak
@pytest.mark.needs("valgrind")
@each_game
def test_presses_and_hints_meet_the_instruction_targets(machine, game):
    figures = work.moves(machine, game, counted=True) | work.pages(machine, game, counted=True)
    figures |= work.hints(machine, game) if scripts.hints(game) else {}
    assert over_target(figures, "_instructions", MISSED.get(game, ())) == {}


@soak
@pytest.mark.needs("valgrind")
def test_power_on_meets_its_instruction_target(machine):
    assert over_target(work.boot(machine), "_instructions") == {}
