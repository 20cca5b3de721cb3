"""The Adafruit PyBadge, PyBadge LC and EdgeBadge, which share one firmware."""

from __future__ import annotations

from array import array

import board
import keypad
from digitalio import DigitalInOut

from patience.boards import Device

try:
    from neopixel_write import neopixel_write

    _HAS_PIXELS = True
except ImportError:
    _HAS_PIXELS = False

_PIXELS = 5  # the LC has one, and ignores the rest
# One period of a sine, at a sixteenth of the full swing.
_WAVE = (32768, 34216, 34816, 34216, 32768, 31320, 30720, 31320)


_AMPLIFIER_WAKES_MS = 100  # an estimate, on the slow side


def scanner(key_count: int = 8) -> keypad.ShiftRegisterKeys:
    return keypad.ShiftRegisterKeys(
        clock=board.BUTTON_CLOCK,
        data=board.BUTTON_OUT,
        latch=board.BUTTON_LATCH,
        key_count=key_count,
        value_when_pressed=True,
    )


class Board(Device):
    late_flash_cache = True

    def __init__(self, key_count: int = 8) -> None:
        super().__init__(board.DISPLAY, scanner(key_count))
        self._amplifier = DigitalInOut(board.SPEAKER_ENABLE)
        self._amplifier.switch_to_output()
        self._pixels = DigitalInOut(board.NEOPIXEL)
        self._pixels.switch_to_output()
        self.watch_battery(board.A6)
        self._speaker = None
        try:
            from audiocore import RawSample
            from audioio import AudioOut
        except ImportError:
            return
        self._speaker = AudioOut(board.SPEAKER)
        self._wave = RawSample(array("H", _WAVE))

    def tone(self, hertz: int) -> int:
        wait = 0
        if self._speaker:
            self._speaker.stop()
            if hertz:
                self._wave.sample_rate = hertz * len(_WAVE)
                self._speaker.play(self._wave, loop=True)
                wait = 0 if self._amplifier.value else _AMPLIFIER_WAKES_MS
                self._amplifier.value = True
        return wait

    def rest(self) -> None:
        self._amplifier.value = False

    def lights(self, rgb: int) -> None:
        if _HAS_PIXELS:
            # Green, red, blue, at a sixteenth of their dazzling full power.
            pixel = bytes((rgb >> 12 & 15, rgb >> 20, rgb >> 4 & 15))
            neopixel_write(self._pixels, pixel * _PIXELS)
