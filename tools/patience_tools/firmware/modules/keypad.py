"""Stands in for `keypad`. It scans whenever a button changes, and allocates nothing to do so."""

from __future__ import annotations

from patience_tools.firmware import circuit
from patience_tools.firmware.boardspecs import BUTTONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from patience_tools.firmware.circuit import Pin

_PRESSED = 0x80
_UNWIRED = 0xFF


class Event:
    def __init__(self, key_number: int = 0, pressed: bool = True) -> None:
        self.key_number = key_number
        self.pressed = pressed
        self.released = not pressed


class EventQueue:
    def __init__(self, size: int) -> None:
        self._ring = bytearray(size)
        self.clear()

    def __len__(self) -> int:
        return self._count

    def clear(self) -> None:
        self._first = 0
        self._count = 0
        self.overflowed = False

    def get_into(self, event: Event) -> bool:
        if not self._count:
            return False
        code = self._ring[self._first]
        self._first = (self._first + 1) % len(self._ring)
        self._count -= 1
        event.key_number = code & ~_PRESSED
        event.pressed = code >= _PRESSED
        event.released = code < _PRESSED
        return True

    def _record(self, code: int) -> None:
        if self._count == len(self._ring):
            self.overflowed = True
        else:
            self._ring[(self._first + self._count) % len(self._ring)] = code
            self._count += 1


class Scanner:
    def __init__(self, pins: Sequence[Pin], buttons: bytes, inverted: bool, size: int) -> None:
        for pin in pins:
            circuit.check_free(pin)
        self._pins = [circuit.claim(pin) for pin in pins]
        self._buttons = buttons
        self._inverted = inverted
        self.key_count = len(buttons)
        self.events = EventQueue(size)
        circuit.scanners.append(self)
        self.reset()
        self.events.clear()  # the firmware's first scan reports nothing

    def reset(self) -> None:
        taken_for_pressed = circuit.firmware == "9.2.0"
        self._down = bytearray([taken_for_pressed] * self.key_count)
        self.scan()

    def deinit(self) -> None:
        circuit.scanners.remove(self)
        for pin in self._pins:
            circuit.release(pin)

    def scan(self) -> None:
        """Not in the firmware, where a timer does it."""
        for key in range(self.key_count):
            button = self._buttons[key]
            down = int((button != _UNWIRED and circuit.held[button] == 1) != self._inverted)
            if down != self._down[key]:
                self._down[key] = down
                self.events._record(key | _PRESSED * down)


class Keys(Scanner):
    def __init__(
        self,
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        pull: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
    ) -> None:
        parts = [getattr(pin, "part", "") for pin in pins]
        buttons = bytes([BUTTONS.index(p) if pull and p in BUTTONS else _UNWIRED for p in parts])
        super().__init__(pins, buttons, value_when_pressed, max_events)


class ShiftRegisterKeys(Scanner):
    def __init__(
        self,
        *,
        clock: Pin,
        data: Pin,
        latch: Pin,
        key_count: int,
        value_when_pressed: bool,
        value_to_latch: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
    ) -> None:
        pins = (clock, data, latch)
        wired = [getattr(pin, "part", "") for pin in pins] == ["CLOCK", "DATA", "LATCH"]
        inputs = (4 if "STICK_X" in circuit.parts else 8) if wired and value_to_latch else 0
        buttons = bytes([key if key < inputs else _UNWIRED for key in range(key_count)])
        super().__init__(pins, buttons, not value_when_pressed, max_events)
