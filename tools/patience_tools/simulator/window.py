"""The simulator's window: turns keys into buttons, and keeps the board to real time."""

import os
import signal
import time
from typing import Self

from patience_tools.errors import UserError
from patience_tools.firmware.boardspecs import spec
from patience_tools.simulator.case import Case, best_zoom, picture_size
from patience_tools.simulator.machine import Machine
from patience_tools.simulator.sdl import hushed, pygame
from patience_tools.simulator.speaker import Speaker

_KEYS = {
    pygame.K_LEFT: "LEFT",
    pygame.K_RIGHT: "RIGHT",
    pygame.K_UP: "UP",
    pygame.K_DOWN: "DOWN",
    pygame.K_a: "A",
    pygame.K_b: "B",
    pygame.K_SPACE: "SELECT",
    pygame.K_RETURN: "START",
    pygame.K_KP_ENTER: "START",
}
# X and Z lie well under one hand, but the PicoSystem has a button named X.
_USUAL = (
    _KEYS | {pygame.K_x: "A", pygame.K_z: "B"},
    {
        "A": ("A", "A or X"),
        "B": ("B", "B or Z"),
        "SELECT": ("SELECT", "Space"),
        "START": ("START", "Enter"),
    },
)
_PICOSYSTEM = (
    _KEYS | {pygame.K_x: "START", pygame.K_y: "SELECT"},
    {
        "A": ("A", "key A"),
        "B": ("B", "key B"),
        "SELECT": ("Y", "Y or Space"),
        "START": ("X", "X or Enter"),
    },
)
_SPRIG = (
    _KEYS | {pygame.K_l: "A", pygame.K_k: "B", pygame.K_j: "SELECT", pygame.K_i: "START"},
    {
        "A": ("L", "L or A"),
        "B": ("K", "K or B"),
        "SELECT": ("J", "J or Space"),
        "START": ("I", "I or Enter"),
    },
)
_OWN_NAMES = {"pimoroni_picosystem": _PICOSYSTEM, "hack_club_sprig": _SPRIG}
# Windows has no SIGHUP, which comes when the terminal is closed.
_CLOSING = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_MOUSE = -1  # holds a button as a key would
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_DRIFT_MS = 250  # the board does not make up for more lost or gained time than this


class Window:
    def __init__(self, board: str) -> None:
        self._board = board
        self._keys, self._captions = _OWN_NAMES.get(board, _USUAL)
        self._holding: dict[int, str] = {}
        self._shown: object = None
        self._closing = False
        self._start = 0.0  # the wall clock's reading when the board's was 0
        try:
            with hushed():
                self._open()
        except pygame.error as error:
            pygame.quit()
            raise UserError(
                f"cannot open a window ({error}). To play without one, give --keys FILE."
            ) from error
        self._speaker = Speaker()

    def _open(self) -> None:
        os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
        pygame.display.init()
        pygame.font.init()
        driver = pygame.display.get_driver()
        chosen = os.environ.get("SDL_VIDEODRIVER", "").lower().split(",")
        if driver in _UNSEEN_DRIVERS and driver not in chosen:
            raise pygame.error("there is no display")
        width, height = pygame.display.get_desktop_sizes()[0]
        zoom = best_zoom(self._board, (min(1300, width * 19 // 20), min(760, height * 9 // 10)))
        pygame.display.set_caption(f"Pocket Patience - {spec(self._board)['name']}")
        size = pygame.display.set_mode(picture_size(self._board, zoom), pygame.RESIZABLE).size
        self._case, self._size = Case(self._board, size, self._captions), size

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pygame.quit()

    def run(self, machine: Machine) -> None:
        """Until the window is closed, or code.py ends."""
        before = {number: signal.signal(number, self._interrupted) for number in _CLOSING}
        self._start = time.monotonic() * 1000 - machine.clock.now
        try:
            self._loop(machine)
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _interrupted(self, number: int, _frame: object) -> None:
        # Between two turns, so that the game can save. A second signal does not wait.
        self._closing = True
        signal.signal(number, signal.SIG_DFL)

    def _behind(self, machine: Machine) -> float:
        """The ms by which the board's clock is behind the wall's."""
        behind = time.monotonic() * 1000 - self._start - machine.clock.now
        drift = max(-_DRIFT_MS, min(_DRIFT_MS, behind))
        self._start += behind - drift
        return drift

    def _loop(self, machine: Machine) -> None:
        while machine.running and not self._closing:
            self._show(machine)
            # Only a pause, the screen or the flash puts the board ahead. Thinking never does.
            ahead = int(-self._behind(machine))
            if ahead > 0:
                first = pygame.event.wait(ahead)
            else:
                self._step(machine)
                first = pygame.event.poll()
            for event in (first, *pygame.event.get()):
                self._handle(event, machine)

    def _step(self, machine: Machine) -> None:
        machine.clock.advance(max(0, self._behind(machine)))
        machine.step(least_ms=0)

    def _handle(self, event: pygame.event.Event, machine: Machine) -> None:
        before = set(self._holding.values())
        if event.type == pygame.QUIT:
            self._closing = True
        elif event.type == pygame.KEYDOWN and event.key in self._keys:
            # Alt+Space and the like are meant for the desktop.
            if not event.mod & (pygame.KMOD_ALT | pygame.KMOD_CTRL | pygame.KMOD_GUI):
                self._holding[event.key] = self._keys[event.key]
        elif event.type == pygame.KEYUP:
            self._holding.pop(event.key, None)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if name := self._case.button_at(event.pos):
                self._holding[_MOUSE] = name
        elif event.type == pygame.MOUSEBUTTONUP:
            self._holding.pop(_MOUSE, None)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._holding.clear()
        elif event.type == pygame.WINDOWEXPOSED:
            self._shown = None
        after = set(self._holding.values())
        for name in before - after:
            machine.release(name)
        for name in after - before:
            machine.hold(name)
        if after != before and machine.running:
            self._step(machine)  # a stick has no queue, so the board must see each change

    def _show(self, machine: Machine) -> None:
        self._speaker.play(machine.circuit.tone)
        window = pygame.display.get_surface()
        assert window
        held = set(self._holding.values())
        state = (machine.repainted, machine.backlight, machine.circuit.lights, held, window.size)
        if state == self._shown:
            return
        self._shown = state
        if window.size != self._size:
            self._case, self._size = Case(self._board, window.size, self._captions), window.size
        screen = pygame.image.frombytes(machine.pixels(), machine.size, "RGB")
        self._case.draw(window, screen, machine.backlight, machine.circuit.lights, held)
        pygame.display.flip()
