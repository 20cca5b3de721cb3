"""A Raspberry Pi Pico with a 160x128 ST7735 screen, wired as hardware/pico.md shows."""

from __future__ import annotations

import busdisplay
import busio
import displayio
import fourwire
import keypad

from patience.boards.pico_settings import check_keys, choice, read_pins, wrong
from patience.boards.piezo import PiezoDevice

# Commands as BusDisplay packs them: reset, 120 ms, wake, 120 ms, 16-bit colour, and then the
# scan direction, whose one byte goes between these two parts. Last, display on.
_WAKE = b"\x01\x80\x78\x11\x80\x78\x3a\x01\x05\x36\x01"
_SHOW = b"\x29\x80\x0a"
_LANDSCAPE = 0x60
_UPSIDE_DOWN = 0xA0
_BLUE_FIRST = 0x08


def scanner() -> keypad.Keys:
    check_keys()
    pins = read_pins()
    names = ("B", "A", "START", "SELECT", "RIGHT", "DOWN", "UP", "LEFT")
    return keypad.Keys([pins[name] for name in names], value_when_pressed=False)


class Board(PiezoDevice):
    def __init__(self) -> None:
        check_keys()
        pins = read_pins()
        scan = _UPSIDE_DOWN if choice("ROTATION", ("0", "180")) else _LANDSCAPE
        if choice("COLORS", ("RGB", "BGR")):
            scan |= _BLUE_FIRST
        offsets = ("0", "1", "2", "3")
        left = choice("X_OFFSET", offsets)
        top = choice("Y_OFFSET", offsets)
        # A screen keeps its pins when code.py restarts.
        displayio.release_displays()
        try:
            spi = busio.SPI(pins["SCK"], MOSI=pins["MOSI"])
        except ValueError:
            raise wrong("SCK and PATIENCE_MOSI", "must be the SCK and TX pins of one SPI port")
        display = busdisplay.BusDisplay(
            fourwire.FourWire(spi, command=pins["DC"], chip_select=pins["CS"], reset=pins["RESET"]),
            _WAKE + bytes((scan,)) + _SHOW,
            width=160,
            height=128,
            colstart=left,
            rowstart=top,
            backlight_pin=pins.get("BACKLIGHT"),
        )
        self._dimmable = "BACKLIGHT" in pins
        keys = scanner()
        try:
            super().__init__(display, keys, pins.get("SPEAKER"))
        except (ValueError, RuntimeError):
            # Every pin is known to be free, so only the speaker's timer can be taken.
            raise wrong("SPEAKER", "shares a PWM slice with PATIENCE_BACKLIGHT; move one of them")
