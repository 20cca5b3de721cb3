"""Finds out which board this is, and offers the little that the game needs of any board."""

from __future__ import annotations

import sys

from patience.buttons import NO_EVENT, RELEASED, SELECT, B
from patience.files import SetupError
from patience.host import Host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from analogio import AnalogIn
    from busdisplay import BusDisplay
    from keypad import Keys, ShiftRegisterKeys
    from microcontroller import Pin

    from patience.host import Saves

# Each is a `board.board_id`, and a module here with a class `Board` and a function `scanner`.
BOARDS = (
    "pybadge",
    "pygamer",
    "pimoroni_picosystem",
    "raspberry_pi_pico",
    "raspberry_pi_pico_w",
    "raspberry_pi_pico2",
    "raspberry_pi_pico2_w",
    "hack_club_sprig",
)

_BUTTONS = 8
_EMPTY_MILLIVOLTS = 3400
_MILLIVOLTS_PER_PERCENT = 7

_found: Device | None = None


class Device(Host):
    """A board as the game's host. Each overrides whatever it has besides a screen and buttons."""

    # The flash driver allocates its cache at the first write, in room that the heap grows into.
    late_flash_cache = False
    # An AnalogIn on a lithium cell, and the cell's millivolts at the top of its range.
    _cell: AnalogIn | None = None
    _full_scale = 6600
    _dimmable = True
    _store: Saves | None = None

    def __init__(self, display: BusDisplay, keys: Keys | ShiftRegisterKeys) -> None:
        """`keys` is a keypad scanner whose keys are numbered as in patience.buttons."""
        import keypad
        import supervisor

        self.now = supervisor.ticks_ms
        self._runtime = supervisor.runtime
        display.auto_refresh = False
        self.display = display
        self._keys = keys
        self._event = keypad.Event()
        self._to_release = 0

    def saves(self) -> Saves:
        # It outlives a crash, because closing its file would put the drive at risk.
        if not self._store:
            from patience.storage.store import Store

            self._store = Store(self.late_flash_cache)
        return self._store

    def cannot_start(self) -> None:
        from patience.boot import lend_drive

        lend_drive()

    def event(self) -> int:
        if self._to_release:
            self._to_release -= 1
            return self._to_release | RELEASED
        events = self._keys.events
        event = self._event
        if events.get_into(event):
            return event.key_number if event.pressed else event.key_number | RELEASED
        if events.overflowed:
            # Any release may be among the events that did not fit.
            events.clear()
            self._to_release = _BUTTONS
        return NO_EVENT

    def is_down(self, button: int) -> bool:
        """Whether a button is held now. Presses that are waiting are dropped."""
        return _is_down(self._keys, button)

    def watch_battery(self, pin: Pin) -> None:
        try:
            from analogio import AnalogIn
        except ImportError:
            return
        self._cell = AnalogIn(pin)

    def battery(self) -> int:
        if not self._cell:
            return -1
        millivolts = self._cell.value * self._full_scale >> 16
        return max(0, min(100, (millivolts - _EMPTY_MILLIVOLTS) // _MILLIVOLTS_PER_PERCENT))

    def charging(self) -> bool:
        return self._runtime.usb_connected

    def backlight(self, percent: int) -> None:
        if self._dimmable:
            self.display.brightness = percent / 100


def _is_down(keys: Keys | ShiftRegisterKeys, button: int) -> bool:
    import keypad

    event = keypad.Event()
    keys.events.clear()
    keys.reset()
    # A reset reports the keys that are down; but on CircuitPython 9.2.0, those that are up.
    reported = {}
    while keys.events.get_into(event):
        reported[event.key_number] = event.pressed
    return reported.get(button, False in reported.values())


def _module() -> ModuleType:
    # Not at the top, so that a PC can import this module for BOARDS.
    import board

    name = board.board_id
    if name not in BOARDS:
        raise SetupError(
            f"Unknown board {name}. To add it, write lib/patience/boards/{name}.py"
            + " and list it in BOARDS: see hardware/README.md."
        )
    __import__("patience.boards." + name)
    return sys.modules["patience.boards." + name]


def select_is_held() -> bool:
    """For boot.py. It touches only the buttons, and leaves their pins free."""
    keys = _module().scanner()
    try:
        return _is_down(keys, SELECT)
    finally:
        keys.deinit()


def find() -> Device:
    """This board's hardware. If B is held down at the first call, the self-test takes over."""
    global _found
    if _found:
        return _found
    device: Device = _module().Board()
    _found = device
    if device.is_down(B):
        try:
            import selftest  # noqa: F401

            del sys.modules["selftest"]
        except ImportError:
            pass
    return device
