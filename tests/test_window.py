"""The simulator's window: under Xvfb with real key presses, and on SDL's dummy drivers."""

import itertools
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from patience.session import Session
from patience_tools import presses
from patience_tools.cli import main
from patience_tools.record import parse_record
from patience_tools.simulator import Machine
from patience_tools.simulator.sdl import pygame
from patience_tools.simulator.window import Window
from saves import played, progress, tap

PLAY = [sys.executable, "-m", "patience_tools", "play", "--data", "data"]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


@pytest.fixture(scope="module")
def desktop():
    """The environment of an X server of our own."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = int(server.stdout.readline())
            drivers = {"SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}
            yield os.environ | drivers | {"DISPLAY": f":{number}"}
        finally:
            server.terminate()


def xdotool(desktop, *arguments):
    command = ["xdotool", *arguments]
    return subprocess.run(command, env=desktop, capture_output=True, text=True).stdout.split()


def saved_moves(folder):
    """How many moves the saved game has, read from a copy so as not to disturb the window."""
    save = folder / "data/save/slots.bin"
    if not save.exists():
        return None
    with Machine(draw=False) as machine:
        machine.flash.save = save.read_bytes()
        machine.boot()
        return machine.session and machine.session.move_count


@contextmanager
def window_on(desktop, folder, *arguments):
    command = [*PLAY, "calculation", "--deal", "1", "--rules", "free", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, env=desktop, **pipes) as game:
        try:
            eventually(lambda: saved_moves(folder) == 0)
            search = ("search", "--onlyvisible", "--pid", str(game.pid))
            xdotool(
                desktop, "windowfocus", "--sync", eventually(lambda: xdotool(desktop, *search))[0]
            )
            yield game
        finally:
            game.kill()


@pytest.mark.needs("Xvfb", "xdotool")
@pytest.mark.parametrize("board", [pytest.param("pybadge", marks=pytest.mark.soak), "pygamer"])
def test_real_keys_play_and_closing_writes_the_record(desktop, tmp_path, board):
    with window_on(desktop, tmp_path, "--board", board, "--record", "-") as game:
        xdotool(desktop, "key", "a", "Right", "x", "Right", "a")
        eventually(lambda: saved_moves(tmp_path) == 3)
        game.send_signal(signal.SIGINT)
        record, errors = game.communicate(timeout=60)
    assert (game.returncode, errors) == (0, "")
    assert record.endswith("moves s-w1 s-w2 s-w3\n")


@pytest.mark.needs("Xvfb", "xdotool")
def test_the_lock_holds_until_a_kill_which_loses_nothing(desktop, tmp_path):
    def second():
        command = [*PLAY, "--keys", os.devnull, "--record", "-"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    with window_on(desktop, tmp_path) as game:
        xdotool(desktop, "key", "a", "a")
        eventually(lambda: saved_moves(tmp_path) == 2)
        refused = second()
        assert refused.returncode == 1 and "in use by another" in refused.stderr
        game.kill()
    assert parse_record(second().stdout).move_count == 2


@pytest.fixture
def unseen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    with Window("pybadge") as window, Machine() as machine:
        machine.boot()
        yield window, machine


def run_through(window, machine, *events):
    for kind, details in (*events, (pygame.QUIT, {})):
        pygame.event.post(pygame.event.Event(kind, details))
    window.run(machine)


@pytest.mark.parametrize("closing", ["QUIT", "SIGINT", "SIGTERM", "SIGHUP"])
def test_closing_in_the_middle_of_a_move_loses_nothing(monkeypatch, tmp_path, closing):
    if closing != "QUIT" and sys.platform == "win32":
        pytest.skip("Windows does not deliver signals")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")

    def press_and_close():
        events = [pygame.event.Event(pygame.KEYDOWN, {"key": pygame.K_a, "mod": 0})]
        if closing == "QUIT":
            return [*events, pygame.event.Event(pygame.QUIT)]
        signal.raise_signal(getattr(signal, closing))
        return events

    monkeypatch.setattr(pygame.event, "get", press_and_close)
    assert main(["play", "calculation", "--deal", "1", "--data", str(tmp_path / "data")]) == 0
    assert saved_moves(tmp_path) == 1


def test_losing_focus_lets_go_of_the_buttons(unseen):
    window, machine = unseen
    down = [(pygame.KEYDOWN, {"key": key, "mod": 0}) for key in (pygame.K_DOWN, pygame.K_UP)]
    run_through(window, machine, down[0], (pygame.WINDOWFOCUSLOST, {}), down[1])
    assert list(machine.circuit.held) == [0, 0, 0, 0, 0, 0, 1, 0]


@pytest.mark.parametrize("size", [(1, 1), (300, 900), (1300, 720)])
def test_any_size_of_window_is_drawn_and_a_tone_is_played(unseen, size):
    window, machine = unseen
    surface = pygame.display.set_mode(size)
    machine.module("boards").find().tone(440)
    run_through(window, machine)
    assert pygame.mixer.get_busy()
    if size == (1300, 720):
        screen = pygame.transform.scale(surface.subsurface(330, 100, 640, 512), machine.size)
        assert len(set(pygame.image.tobytes(screen, "RGB"))) > 4


class Wall:
    """Stands in for real time, which passes only while the window waits or the game steps."""

    STEP_MS = 0.2

    def __init__(self, monkeypatch, window, machine):
        self.now = self.waited = self.steps = 0
        self._window, self._machine, self._step = window, machine, machine.app.step
        self._events = []
        clock = SimpleNamespace(monotonic=lambda: 1234 + self.now / 1000)
        monkeypatch.setattr("patience_tools.simulator.window.time", clock)
        monkeypatch.setattr(machine.app, "step", self._count)
        monkeypatch.setattr(pygame.event, "wait", self._wait)
        monkeypatch.setattr(pygame.event, "get", self._get)

    def _count(self):
        self.steps += 1
        self.now += self.STEP_MS
        return self._step()

    def _wait(self, ms):
        assert ms > 0  # pygame would wait for ever
        self.now += ms
        self.waited += ms
        return pygame.event.Event(pygame.NOEVENT)

    def _get(self):
        if self._events and self.now >= self._events[0][0]:
            return [self._events.pop(0)[1]]
        return [pygame.event.Event(pygame.QUIT)] if self._done() else []

    def key(self, key, down, up):
        for at, kind in (down, pygame.KEYDOWN), (up, pygame.KEYUP):
            self._events.append((at, pygame.event.Event(kind, {"key": key, "mod": 0})))

    def run(self, done):
        self._done = done
        self._window.run(self._machine)


@pytest.fixture
def seated(unseen, monkeypatch):
    window, machine = unseen
    machine.begin(Session("calculation", 1, strict=False))
    tap(machine, "RIGHT", "LEFT")  # the first press makes a save
    return Wall(monkeypatch, window, machine), machine


def press_before_the_window(wall, machine, *names):
    tap(machine, *names[:-1])
    machine.press(names[-1])
    wall.now = wall.steps = 0


def test_the_coach_thinks_flat_out(seated):
    wall, machine = seated
    machine.begin(Session("calculation", 1, strict=True))
    press_before_the_window(wall, machine, *presses.HINT)
    wall.run(lambda: not machine.busy)
    # What waiting there is, is for the screen and the flash.
    assert wall.steps > 50 and wall.waited < 3 * wall.steps  # and not 10 ms a step


def test_the_coachs_reading_pause_and_its_card_keep_real_time(seated):
    wall, machine = seated
    press_before_the_window(wall, machine, "START", "DOWN", "A")
    first_seen = {}

    def landed():
        if machine.shell.stage.footer.keys.startswith("Watching"):
            first_seen.setdefault("advice", wall.now)
        if played(machine).made:
            first_seen.setdefault("move", wall.now)
            return not machine.shell.stage.footer.keys.startswith("Watching")
        return False

    wall.run(landed)
    assert 900 <= first_seen["move"] - first_seen["advice"] <= 1000  # with the advice's drawing
    assert 130 <= wall.now - first_seen["move"] <= 250


def test_an_idle_window_waits_and_the_games_clock_keeps_time(seated):
    wall, machine = seated
    wall.key(pygame.K_a, 0, 50)
    wall.run(lambda: wall.now >= 10_500)
    assert played(machine).made == 1 and progress(machine, 0).seconds in (10, 11)
    assert wall.waited > 0.95 * wall.now


@pytest.mark.parametrize("pause", [5, 10, 100])
def test_the_window_sleeps_for_as_long_as_a_step_asks(seated, pause):
    wall, machine = seated
    machine.shell.scene.run(itertools.repeat(pause))
    wall.run(lambda: wall.now >= 2000)
    assert wall.steps == pytest.approx(2000 / pause, rel=0.1)


def test_b_held_at_a_restart_brings_up_the_self_test_and_b_again_the_game(unseen):
    window, machine = unseen
    machine.hold("B")
    machine.boot()
    machine.release("B")
    assert machine.running and not machine.shell
    run_through(window, machine, (pygame.KEYDOWN, {"key": pygame.K_b, "mod": 0}))
    assert machine.shell


def test_a_key_gets_through_to_a_search_that_never_ends(seated):
    wall, machine = seated
    machine.shell.scene.run(iter(lambda: None, 0))
    start = machine.clock.now
    wall.key(pygame.K_RIGHT, 2000, 2050)
    wall.run(lambda: not machine.busy)
    assert wall.now == pytest.approx(2010, abs=20) and wall.waited < 20
    assert machine.clock.now - start == pytest.approx(wall.now, abs=20)


def test_a_long_stall_is_not_made_up_for(seated):
    wall, machine = seated
    machine.shell.scene.run(setattr(wall, "now", 60_000) for _ in range(1))
    start = machine.clock.now
    wall.run(lambda: wall.now >= 61_000)
    assert machine.clock.now - start == pytest.approx(1250, abs=30)


def test_after_the_window_a_turn_takes_a_fixed_time_again(seated):
    wall, machine = seated
    wall.run(lambda: True)
    machine.shell.scene.run(iter(lambda: None, 0))
    wall.steps = 0
    machine.wait(1000)
    assert wall.steps == 100
