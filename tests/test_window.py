"""The simulator's window: under Xvfb with real key presses, and on SDL's dummy drivers."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from patience_tools.cli import main
from patience_tools.record import parse_record
from patience_tools.simulator import Machine
from patience_tools.simulator.sdl import pygame
from patience_tools.simulator.window import Window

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
        return machine.app.session and machine.app.session.move_count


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
@pytest.mark.parametrize("board", ["pybadge", "pygamer"])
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
