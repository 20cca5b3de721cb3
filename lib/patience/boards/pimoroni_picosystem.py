"""The Pimoroni PicoSystem, whose X and Y buttons stand in for Start and Select."""

from __future__ import annotations

import board
import keypad

from patience.boards.piezo import PiezoDevice

# The green light shares a timer with the backlight, so it must take the firmware's frequency.
_BACKLIGHT_HERTZ = 50000
_DIM = 32  # times 255 is an eighth of full power


def scanner() -> keypad.Keys:
    names = ("B", "A", "X", "Y", "RIGHT", "DOWN", "UP", "LEFT")
    return keypad.Keys([getattr(board, "SW_" + name) for name in names], value_when_pressed=False)


class Board(PiezoDevice):
    select_name = "Y"
    start_name = "X"
    _full_scale = 9900

    def __init__(self) -> None:
        super().__init__(board.DISPLAY, scanner(), board.AUDIO)
        self.watch_battery(board.BAT_SENSE)
        self._leds = []
        try:
            from pwmio import PWMOut
        except ImportError:
            return
        pins = (board.LED_B, board.LED_G, board.LED_R)
        self._leds = [PWMOut(pin, frequency=_BACKLIGHT_HERTZ) for pin in pins]

    def lights(self, rgb: int) -> None:
        # Lit by a high level, as in Pimoroni's own SDK, though the firmware's status light is not.
        for led in self._leds:
            led.duty_cycle = (rgb & 255) * _DIM
            rgb >>= 8
