"""A whole simulated board, with the switches, buttons and probes that a test or a window needs."""

import io
import random
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from patience import GAMES
from patience_tools import paths
from patience_tools.firmware.boardspecs import BUTTONS, spec
from patience_tools.simulator import datafolder
from patience_tools.simulator.blinka import font_sheet
from patience_tools.simulator.chip import PowerCut
from patience_tools.simulator.clock import Clock
from patience_tools.simulator.datafolder import DataFolder
from patience_tools.simulator.firmware import Firmware, Reset
from patience_tools.simulator.flash import Flash
from patience_tools.simulator.importer import Importer
from patience_tools.simulator.screen import Glass, Screen
from patience_tools.simulator.settings import to_toml
from patience_tools.simulator.wiring import rewired

TURN_MS = 10
TAP_MS = 50
_FLUSH_MS = 1000  # how often the firmware writes out its cache by itself
_RESET_MS = 1000  # from a reset to the start of code.py
_UNREAD_MS = 2000  # how long a press waits for a program that does not read its buttons


class _Looping(BaseException):
    """Ends code.py at the first sleep of its loop, which the machine turns from there on."""


class Machine:
    """`settings` is settings.toml, as a dict or its bytes. `missing` names firmware modules to
    leave out. `boot`, `code` and `package` are boot.py or None, code.py and lib/patience.
    A seed of None is true chance.
    """

    def __init__(
        self,
        board: str = "pybadge",
        data: Path | None = None,
        usb: bool = False,
        settings: dict[str, str | int] | bytes | None = None,
        draw: bool = True,
        seed: int | None = 0,
        missing: Collection[str] = (),
        firmware: str = "9.2.9",
        boot: Path | None = paths.BOOT_PY,
        code: Path = paths.CODE_PY,
        package: Path = paths.DEVICE_PACKAGE,
    ) -> None:
        self.board = board
        self.serial = ""
        self.busy = False  # the last step had something under way
        self.resets = 0  # that the board's own code has asked for
        self.on_serial: Callable[[str], object] | None = None
        self.tones: list[int] = []  # each change of what is heard, in hertz; 0 is silence
        self.lights: list[int] = []  # each colour shown, as dim as it was driven
        self.clock = Clock(self._time_passed)
        folder = DataFolder(Path(data)) if data else None
        self.flash = Flash(spec(board)["chip"], self._wait_for_flash, seed, folder)
        self._toml = settings if isinstance(settings, bytes) else to_toml(settings or {})
        if folder and not settings:
            self._toml = folder.read(datafolder.SETTINGS) or b""
        self._draw, self._missing, self._code, self._package = draw, missing, code, package
        self._boot = boot
        self.flash.drive.version = int(firmware.split(".")[0])
        self._chance = random.Random(seed)
        self._stepped: Any = None  # the game's app, or the self-test's
        self._repainted_before = 0
        self._build(usb, 3900)
        self.flash.drive.mount()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.flash.supply.on = False
        self._stepped = None

    def _build(self, usb: bool, millivolts: int) -> None:
        """The board with nothing running on it."""
        self._started = False
        self._stepped = None
        self._importer = Importer(self.board, self._package, self._missing)
        self._importer.drive_files["selftest"] = paths.SELFTEST_PY
        self.circuit = circuit = self._importer.standin("circuit")
        circuit.power_on(self.board, rewired(self.board, self._toml))
        circuit.battery_millivolts = millivolts
        circuit.on_tone, circuit.on_lights = self._heard, self._shone
        self._switched_on = self._flushed = self.clock.now
        self.flash.supply.on = True
        circuit.usb = usb
        self.size: tuple[int, int] = circuit.size
        circuit.panel = Glass(self.size, bool(circuit.screen_pins), self._draw, self.clock.advance)
        self._importer.standin("modules.busdisplay").start_built_in()
        letters = self._importer.standin("modules.terminalio")
        letters.FONT.bitmap._replace(font_sheet(letters.CODES, letters.WIDTH))
        self.screen = Screen(circuit, circuit.panel)
        chance = random.Random(self._chance.getrandbits(64))
        files = {"/settings.toml": self._toml, "/code.py": self._code.read_bytes()}
        files |= {"/boot.py": self._boot.read_bytes()} if self._boot else {}
        firmware = Firmware(self.flash, self._package, files, chance, self._sleep, self._write)
        firmware.install(self._importer)

    def _heard(self, hertz: int) -> None:
        self.tones.append(hertz)

    def _shone(self, rgb: int) -> None:
        self.lights.append(rgb)

    def _time_passed(self, now: int) -> None:
        self.circuit.now = now - self._switched_on

    def _wait_for_flash(self, ms: float) -> None:
        # An RP2040 runs from the chip that it writes to, so its interrupts are off meanwhile.
        self.circuit.allow_scanning(self.circuit.chip == "samd51")
        self.clock.advance(ms)
        self.circuit.allow_scanning(True)

    def _write(self, text: str) -> None:
        self.serial += text
        if self.on_serial:
            self.on_serial(text)

    def _sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self._pause(round(seconds * 1000))
        if not self._stepped and (app := sys._getframe(1).f_globals.get("app")):
            self._stepped = app
            raise _Looping

    def _pause(self, ms: int, least_ms: int = TURN_MS) -> None:
        self.flash.supply.check()
        display = self.circuit.display
        if display and display.auto_refresh:
            display.refresh()
        self.busy = ms < TURN_MS
        self.clock.advance(max(ms, least_ms))
        if self.clock.now - self._flushed >= _FLUSH_MS:
            self._flushed = self.clock.now
            self.flash.drive.blocks.flush()

    def _rebuild(self) -> None:
        """The player's thumbs stay where they are."""
        held = self.circuit.held
        self._repainted_before = self.repainted
        self._build(self.usb, self.circuit.battery_millivolts)
        self.circuit.held[:] = held

    def _restart(self) -> None:
        self._rebuild()
        self.flash.drive.mount()

    def power_off(self) -> None:
        """Cut the power at once. Only the flash keeps anything."""
        self.clock.cancel_all()
        self._restart()
        self.circuit.held[:] = bytes(len(BUTTONS))

    def boot(self) -> None:
        """Switch on, with any buttons that are held, and run until code.py first sleeps or ends."""
        if self._started or not self.flash.supply.on:
            self.clock.cancel_all()
            self._restart()
        if self.flash.wiped:
            raise RuntimeError("the boot record is spoilt, so the firmware has erased the game")
        self._run(self._start_up)

    def reload(self) -> None:
        """As when a computer writes to the drive: the game saves, and code.py starts again."""
        self._run(self._reload)

    def _reload(self) -> None:
        if self.running and self.app:
            self.app.close()
        self.flash.drive.blocks.flush()
        self._rebuild()
        self._run_code()

    def _start_up(self) -> None:
        """boot.py runs before USB starts, and leaves no module behind."""
        modules = self._importer.modules
        before = dict(modules)
        modules.clear()
        self._started = True
        self.flash.drive.cable_in = False
        try:
            if self._boot:
                self._importer.run(self._boot)
        except Exception as error:
            self._write(f"boot.py: {error!r}\n")
        modules.clear()
        modules.update(before)
        self.usb = self.usb
        self._run_code()

    def _run_code(self) -> None:
        self._started, self._stepped = True, None
        with suppress(_Looping):
            self._importer.run(self._code)

    @property
    def running(self) -> bool:
        return self._stepped is not None

    def _run(self, work: Callable[[], None]) -> None:
        """Whatever else the board's code raises ends it, and goes on to the caller."""
        try:
            work()
        except Reset:
            self.resets += 1
            self.clock.advance(_RESET_MS)
            self._restart()
            self._run(self._start_up)
        except PowerCut:
            self.power_off()
            raise
        except BaseException:
            self._stepped = None
            raise

    def step(self, least_ms: int = TURN_MS) -> None:
        """One turn of the loop, with a pause of what the app asks for, or of `least_ms`."""
        if not self.running:
            raise RuntimeError("code.py is not running\n" + self.serial)
        self._run(lambda: self._step(least_ms))

    def _step(self, least_ms: int) -> None:
        pause = self._stepped.step()
        if pause is None:  # the self-test makes way for the game
            self._run_code()
        else:
            self._pause(pause, least_ms)

    def _step_until(self, enough: Callable[[], bool]) -> None:
        self.step()
        while self.running and not enough():
            self.step()

    def wait(self, ms: float) -> None:
        """Turn the loop until at least that long has passed."""
        end = self.clock.now + ms
        if ms > 0:
            self._step_until(lambda: self.clock.now >= end)

    def settle(self, limit_ms: int = 120_000) -> None:
        """Turn the loop until every press is handled and the app has nothing under way."""
        end = self.clock.now + limit_ms

        def settled() -> bool:
            return not self.shell or not (self.busy or self.circuit.waiting())

        self._step_until(lambda: settled() or self.clock.now >= end)
        if not settled():
            raise TimeoutError(f"the app is still busy after {limit_ms} simulated ms")

    def _set(self, name: str, pressed: bool, after: float) -> None:
        button = BUTTONS.index(name)
        if after:
            self.clock.after(after, lambda: self.circuit.set_button(button, pressed))
        else:
            self.circuit.set_button(button, pressed)

    def hold(self, name: str, after: float = 0) -> None:
        """Push a button, now or that many ms from now, without turning the loop."""
        self._set(name, True, after)

    def release(self, name: str, after: float = 0) -> None:
        self._set(name, False, after)

    def press(self, *names: str) -> None:
        """Tap each button, turning the loop until the tap has been read."""
        for name in names:
            self._tap(name)

    def _tap(self, name: str) -> None:
        start = self.clock.now
        circuit = self.circuit

        def run_until(done: Callable[[], bool]) -> None:
            self._step_until(lambda: done() or self.clock.now >= start + _UNREAD_MS)

        self.hold(name)
        if circuit.on_stick(BUTTONS.index(name)):
            # A stick has no queue, so the thumb stays put until the program has looked.
            reads = circuit.stick_reads
            run_until(lambda: circuit.stick_reads > reads)
            self.release(name)
            reads = circuit.stick_reads
            run_until(lambda: circuit.stick_reads > reads and self.clock.now >= start + TAP_MS)
        else:
            self.release(name, after=TAP_MS // 2)
            run_until(lambda: self.clock.now >= start + TAP_MS and not circuit.waiting())
            self.release(name)

    def module(self, name: str) -> Any:
        """The board's own copy of `patience.<name>`. Its code runs when you call it."""
        if not self.flash.supply.on:
            self.power_off()
        return self._importer.load(f"patience.{name}".rstrip("."))

    def firmware(self, name: str) -> Any:
        """A module of the firmware, as the board's code would import it."""
        return self._importer.load(name)

    def open(self, path: str, mode: str = "rb") -> Any:
        """The board's `open`."""
        return self._importer.builtins["open"](path, mode)

    @property
    def app(self) -> Any:
        return getattr(self._importer.modules.get("patience.main"), "app", None)

    @property
    def shell(self) -> Any:
        """None until the game has started, and after a crash."""
        return self.app and self.app.shell

    @property
    def session(self) -> Any:
        """The game in play, if there is one."""
        return self.shell and self.shell.player.play and self.shell.player.play.session

    def go(self, *where: object) -> None:
        """Straight to a scene, by one turn of the loop."""
        self.shell.go(*where)
        self.wait(1)

    def adopt(self, value: Any) -> Any:
        """A copy of a Session or the like, made of the board's own classes."""
        return self._importer.adopt(value)

    def begin(self, session: Any) -> None:
        """Put a copy of a Session from the PC's side on the table, and turn the loop once."""
        self.go("deal", GAMES.index(session.rules.NAME), self.adopt(session))

    @property
    def usb(self) -> bool:
        """Whether a computer is plugged in, and awake."""
        return self.circuit.usb

    @usb.setter
    def usb(self, plugged_in: bool) -> None:
        drive = self.flash.drive
        if plugged_in and not drive.cable_in and self._started:
            drive.offer()
        self.circuit.usb = drive.cable_in = plugged_in

    def eject(self) -> None:
        """The computer lets go of the drive, which pulling the cable does not make it do."""
        self.flash.drive.eject()

    @property
    def battery_volts(self) -> float:
        return self.circuit.battery_millivolts / 1000

    @battery_volts.setter
    def battery_volts(self, volts: float) -> None:
        self.circuit.battery_millivolts = round(volts * 1000)

    @property
    def backlight(self) -> int:
        """In percent."""
        return self.screen.panel.backlight if self.screen.display else 0

    @property
    def repainted(self) -> int:
        """Pixels sent to the screen so far, over all boots."""
        return self._repainted_before + self.screen.panel.repainted

    def pixels(self) -> bytes:
        """What the screen holds, as RGB bytes by rows, whatever the backlight is doing."""
        memory = self.screen.panel.memory
        return bytes(len(memory)) if self.screen.panel.needs else memory

    def screenshot(self, path: str | Path) -> None:
        """Write the screen at its own size, as a PNG."""
        from patience_tools.simulator.sdl import pygame

        png = io.BytesIO()
        pygame.image.save(pygame.image.frombytes(self.pixels(), self.size, "RGB"), png, "png")
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(png.getvalue())
