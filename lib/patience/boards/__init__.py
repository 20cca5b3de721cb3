"""Finds out which board this is, and offers the little that the game needs of any board."""

from __future__ import annotations

import sys

from patience import load
from patience.buttons import NO_EVENT, RELEASED, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each is a `board.board_id`, and a module here with a class named Board.
BOARDS = (
    "pybadge",
    "pygamer",
    "pimoroni_picosystem",
    "raspberry_pi_pico",
    "raspberry_pi_pico_w",
    "raspberry_pi_pico2",
    "raspberry_pi_pico2_w",
)

_BUTTONS = 8
_EMPTY_MILLIVOLTS = 3400
_MILLIVOLTS_PER_PERCENT = 7

_found: Device | None = None


class SetupError(Exception):
    """The board is unknown, or wrongly set up. The text says what to do."""


class Device:
    """A screen and eight buttons. A board overrides whatever else it has."""

    select_name = "SEL"
    start_name = "START"
    # The flash driver allocates its cache at the first write, in room that the heap grows into.
    late_flash_cache = False
    # An AnalogIn on a lithium cell, and the cell's millivolts at the top of its range.
    _cell: Any = None
    _full_scale = 6600
    _dimmable = True

    def __init__(self, display: Any, keys: Any) -> None:
        """`keys` is a keypad scanner whose keys are numbered as in patience.buttons."""
        import keypad

        display.auto_refresh = False
        self.display = display
        self._keys = keys
        self._event = keypad.Event()
        self._to_release = 0

    def event(self) -> int:
        """The next press or release, or NO_EVENT. A release may come without its press."""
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
        events, event = self._keys.events, self._event
        events.clear()
        self._keys.reset()
        # A reset reports the keys that are down; but on CircuitPython 9.2.0, those that are up.
        reported = {}
        while events.get_into(event):
            reported[event.key_number] = event.pressed
        return reported.get(button, False in reported.values())

    def tone(self, hertz: int) -> int:
        """Sound a quiet note, or for 0 none, until the next call. Returns the ms until heard."""
        return 0

    def rest(self) -> None:
        """No sound is due for a while."""

    def lights(self, rgb: int) -> None:
        """Glow dimly in the colour 0xRRGGBB. 0 is off."""

    def battery(self) -> int:
        """The charge in percent, or -1 if it is unknown."""
        if not self._cell:
            return -1
        millivolts = self._cell.value * self._full_scale >> 16
        return max(0, min(100, (millivolts - _EMPTY_MILLIVOLTS) // _MILLIVOLTS_PER_PERCENT))

    def backlight(self, percent: int) -> None:
        if self._dimmable:
            self.display.brightness = percent / 100


def optional(name: str) -> Any:
    """Import a module that the game can do without. None if the board lacks it."""
    try:
        return __import__(name)
    except ImportError:
        return None


def find() -> Device:
    """This board's hardware. If B is held down at the first call, the self-test takes over."""
    global _found
    if _found:
        return _found
    # Not at the top, so that a PC can import this module for BOARDS.
    import board

    name = board.board_id
    if name not in BOARDS:
        raise SetupError(
            f"Unknown board {name}. To add it, write lib/patience/boards/{name}.py"
            + " and list it in BOARDS: see hardware/README.md."
        )
    _found = device = load("boards." + name).Board()
    if device.is_down(B) and optional("selftest"):
        del sys.modules["selftest"]
    return device
