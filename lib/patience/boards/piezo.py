"""What boards with a pin for each button and a piezo sounder have in common."""

from __future__ import annotations

import keypad

from patience.boards import Device

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from busdisplay import BusDisplay
    from microcontroller import Pin

_QUIET = 2048  # of 65535: narrow pulses carry little power


class PiezoDevice(Device):
    def __init__(self, display: BusDisplay, buttons: Sequence[Pin], speaker: Pin | None) -> None:
        """`buttons` are pins that a press grounds, in the order of patience.buttons."""
        super().__init__(display, keypad.Keys(buttons, value_when_pressed=False, pull=True))
        self._speaker = None
        try:
            from pwmio import PWMOut
        except ImportError:
            return
        if speaker:
            self._speaker = PWMOut(speaker, variable_frequency=True)

    def tone(self, hertz: int) -> int:
        if self._speaker:
            if hertz:
                self._speaker.frequency = hertz
            self._speaker.duty_cycle = _QUIET if hertz else 0
        return 0
