"""Hack Club's Sprig. W, A, S and D are the pad; L, K, I and J are A, B, Start and Select."""

from __future__ import annotations

from array import array

import board
import keypad

from patience.boards import Device

try:
    from audiobusio import I2SOut
    from audiocore import RawSample

    _HAS_SOUND = True
except ImportError:
    _HAS_SOUND = False

_RATE = 40000  # or a little less: the amplifier takes 32 to 48 kHz
_QUIET = 1024  # of 32767
_AMPLIFIER_WAKES_MS = 10  # an estimate; it sleeps whenever its clock stops


def scanner() -> keypad.Keys:
    pins = [getattr(board, "BUTTON_" + name) for name in "KLIJDSWA"]
    return keypad.Keys(pins, value_when_pressed=False)


class Board(Device):
    a_name = "L"
    b_name = "K"
    select_name = "J"
    start_name = "I"

    def __init__(self) -> None:
        super().__init__(board.DISPLAY, scanner())
        self._speaker = None
        if _HAS_SOUND:
            self._speaker = I2SOut(board.AUDIO_BCLK, board.AUDIO_LRCLK, board.AUDIO_DIN)

    def tone(self, hertz: int) -> int:
        if self._speaker:
            self._speaker.stop()
            if hertz:
                half = _RATE // 2 // hertz
                period = array("h", [_QUIET] * half + [-_QUIET] * half)
                self._speaker.play(RawSample(period, sample_rate=hertz * 2 * half), loop=True)
                return _AMPLIFIER_WAKES_MS
        return 0
