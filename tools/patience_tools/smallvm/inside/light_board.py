"""A PyBadge that checks nothing, for measuring heap and instructions. See light_displayio.py.

This one module is every hardware module at once, and also the `circuit` that the driver works.
"""

from __future__ import annotations

import sys

from patience_tools.smallvm.inside import light_displayio
from patience_tools.smallvm.inside.log import CALL, counts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

board_id = "pybadge"
BUTTON_CLOCK = BUTTON_OUT = BUTTON_LATCH = SPEAKER = SPEAKER_ENABLE = NEOPIXEL = A6 = None
now = 0
_queue = 0  # the events to come, five bits each


def set_button(button: int, pressed: bool) -> None:
    global _queue
    _queue |= (16 | pressed << 3 | button) << 5 * waiting()


def waiting() -> int:
    return 2 if _queue > 31 else 1 if _queue else 0


def ticks_ms() -> int:
    counts[CALL] += 1
    return now


def neopixel_write(pin: Any, colours: bytes) -> None:
    counts[CALL] += 1


class _Part:
    """Any piece of hardware."""

    overflowed = usb_connected = serial_connected = playing = False
    width = 160
    height = 128

    def __init__(self, *pins: Any, **options: Any) -> None:
        self.value = 39000  # a battery reading

    def get_into(self, event: Any) -> bool:
        global _queue
        counts[CALL] += 1
        if not _queue:
            return False
        event.key_number = _queue & 7
        event.pressed = _queue & 8 > 0
        _queue >>= 5
        return True

    def refresh(self, sample: Any = None, loop: bool = False) -> bool:
        counts[CALL] += 1
        return True

    play = stop = switch_to_output = clear = reset = refresh


class Event:
    def __init__(self) -> None:
        self.key_number = 0
        self.pressed = False


class ShiftRegisterKeys(_Part):
    events = _Part()


AnalogIn = AudioOut = DigitalInOut = RawSample = _Part
DISPLAY = _Part()
runtime = _Part()


def power_on() -> None:
    names = "board keypad digitalio analogio audioio audiocore neopixel_write supervisor"
    for name in names.split():
        sys.modules[name] = sys.modules[__name__]
    sys.modules["displayio"] = sys.modules["bitmaptools"] = light_displayio
