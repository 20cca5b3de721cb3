"""The installed tree, alone on the path of a small VM: it plays, and it keeps to its limits."""

import json
from dataclasses import replace

import pytest

from patience import GAMES
from patience.rules import PLAYING, WON
from patience.session import Session
from patience_tools import presses
from patience_tools.bench import heap, scripts, work
from patience_tools.bench.measure import deepest_chain
from patience_tools.bench.targets import CALL_DEPTH, HEAP_KB, SOURCE_HEAP_KB, TARGETS
from patience_tools.cli import main
from patience_tools.install.tree import installed_tree, source_tree
from patience_tools.smallvm.machine import Machine
from saves import shuffled_about

pytestmark = pytest.mark.needs("micropython")
each_game = pytest.mark.parametrize("game", GAMES)
ONE_OF_EACH_KIND = ("pybadge", "pygamer", "pimoroni_picosystem", "raspberry_pi_pico")


@pytest.fixture
def machine():
    return Machine("micropython", installed_tree())


@each_game
@pytest.mark.parametrize("board", ONE_OF_EACH_KIND)
def test_each_kind_of_board_boots_wins_and_shows_every_screen(machine, board, game):
    win = scripts.recorded(game)[0]
    run = machine.check(scripts.opening(win) + scripts.playing(win), board, animate=True)
    assert run.table == (game, win.deal, WON)
    assert machine.check([*scripts.opening(win), *presses.tour(game)], board).table[0] == game


@each_game
def test_every_screen_and_the_coach_fit_the_heap(machine, game):
    assert heap.failure(machine, game, HEAP_KB) == ""


@each_game
def test_the_repositorys_files_copied_by_hand_play_both_games_with_a_hint(game):
    script = scripts.opening(scripts.recorded(game)[0])
    hinted = []
    for name in sorted(GAMES, key=lambda name: name != game):
        win = scripts.recorded(name)[0]
        script += [replace(win, moves=[]), *presses.HINT, "A"]
        hinted.append(len(script) - 1)
        script += [replace(win, moves=[]), *scripts.playing(win), "wait:3000"]
    run = Machine("micropython", source_tree()).squeeze(script, SOURCE_HEAP_KB)
    moves_made = {turn.item: turn.move_count for turn in run.turns}
    assert all(moves_made[item] > moves_made[item - 1] for item in hinted)
    assert run.table == (win.game, win.deal, WON) and "memory" not in run.output


def test_a_game_of_5000_moves_resumes_and_saves_in_the_same_heap(machine):
    win = scripts.recorded("hypotenuse")[0]
    session = Session(win.game, win.deal, win.strict)
    for move in win.moves[:100]:
        session.play(move)
    moves = [*win.moves[:100], *shuffled_about(session, 4900, seed=1, wander=0.5)]
    save = machine.check([*scripts.opening(win), replace(win, moves=moves), "wait:3000"]).save
    run = machine.squeeze(["B", *presses.tour(win.game), "B", "wait:3000"], HEAP_KB, save)
    assert run.turns[-1].move_count == 4998
    assert run.save != save


@each_game
def test_the_coach_plays_a_whole_game_in_its_heap(machine, game):
    opening = scripts.opening(scripts.recorded(game)[0])
    script = [*opening, *presses.tour(game), "START", "DOWN", "A"]
    run = machine.squeeze(script, HEAP_KB)
    assert run.table[2] != PLAYING
    assert "memory" not in run.output


@pytest.mark.parametrize("games", [10, pytest.param(100, marks=pytest.mark.soak)])
def test_the_heap_does_not_grow_from_game_to_game(machine, games):
    assert heap.growth_bytes(machine, games) <= 0


@each_game
def test_nothing_is_allocated_while_idle_or_by_a_cursor_step(machine, game):
    assert heap.allocation_figures(machine, game) == {"idle_bytes": 0, "cursor_bytes": 0}


# Either start goes on to every screen of both games.
@pytest.mark.parametrize("game", [GAMES[0], pytest.param(GAMES[1], marks=pytest.mark.soak)])
def test_calls_are_shallow(machine, game):
    chain = deepest_chain(machine, game)
    assert 5 < len(chain) <= CALL_DEPTH, "\n".join(chain)


def over_target(figures, unit):
    limits = {key: limit for key, (_, limit) in TARGETS.items() if key.endswith(unit)}
    limits.pop("review_instructions", None)  # counting those takes many minutes
    return {
        key: (figures[key], limit) for key, limit in limits.items() if not 0 < figures[key] <= limit
    }


def test_bench_meets_the_pixel_targets_and_says_what_is_missing(monkeypatch, capsys):
    monkeypatch.setattr("patience_tools.bench.measure.has_valgrind", lambda: False)
    assert main(["bench", "--json", "--only", "moves", "--only", "pages"]) == 0
    report = json.loads(capsys.readouterr().out)
    for name in (key.removesuffix("_pixels") for key in TARGETS if key.endswith("_pixels")):
        assert report[f"{name}_baseline_pixels"] >= 160 * 128
        assert report[f"{name}_drawing_ms"] > 0
        assert report[f"{name}_instructions"] is None
    assert "valgrind" in report["notes"][0]
    assert over_target(report, "_pixels") == {}


@pytest.mark.soak
@pytest.mark.needs("valgrind")
@each_game
def test_bench_meets_the_instruction_targets(machine, game):
    figures = {
        **work.move_figures(machine, game, counted=True),
        **work.page_figures(machine, game, counted=True),
        **work.hint_figures(machine, game),
        "boot_instructions": work.boot_instructions(machine),
    }
    assert over_target(figures, "_instructions") == {}
