"""What boards with a piezo sounder have in common."""

from __future__ import annotations

from patience.boards import Device

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay
    from keypad import Keys
    from microcontroller import Pin

_QUIET = 2048  # of 65535: narrow pulses carry little power


class PiezoDevice(Device):
    def __init__(self, display: BusDisplay, keys: Keys, speaker: Pin | None) -> None:
        super().__init__(display, keys)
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
