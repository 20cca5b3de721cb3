"""Starts the screen of a Pico. Like its settings, this is needed only at the start."""

import busdisplay
import busio
import displayio
import fourwire

from patience.boards.pico_settings import Settings, wrong

# Commands as BusDisplay packs them: reset, 120 ms, wake, 120 ms, 16-bit colour, and then the
# scan direction, whose one byte follows.
_WAKE = b"\x01\x80\x78\x11\x80\x78\x3a\x01\x05\x36\x01"
_INVERT = b"\x21\x00"  # the glass of an ST7789 shows a negative without it
_SHOW = b"\x29\x80\x0a"
_SCANS = {"0": 0x60, "90": 0xC0, "180": 0xA0, "270": 0x00}
_BLUE_FIRST = 0x08
_UNSEEN = 80  # of an ST7789's 320 lines; two of the scans begin with them


def start_screen(settings: Settings) -> busdisplay.BusDisplay:
    pins = settings.pins
    square = settings.choice("SCREEN", ("ST7735", "ST7789")) == "ST7789"
    turn = settings.choice("ROTATION", ("0", "90", "180", "270") if square else ("0", "180"))
    scan = _SCANS[turn]
    if settings.choice("COLORS", ("RGB", "BGR")) == "BGR":
        scan |= _BLUE_FIRST
    offsets = ("0",) if square else ("0", "1", "2", "3")
    left = int(settings.choice("X_OFFSET", offsets))
    top = int(settings.choice("Y_OFFSET", offsets))
    # A screen keeps its pins when code.py restarts.
    displayio.release_displays()
    try:
        spi = busio.SPI(pins["SCK"], MOSI=pins["MOSI"])
    except ValueError:
        raise wrong("SCK and PATIENCE_MOSI", "must be the SCK and TX pins of one SPI port")
    return busdisplay.BusDisplay(
        fourwire.FourWire(spi, command=pins["DC"], chip_select=pins["CS"], reset=pins["RESET"]),
        _WAKE + bytes((scan,)) + (_INVERT if square else b"") + _SHOW,
        width=240 if square else 160,
        height=240 if square else 128,
        colstart=_UNSEEN if square and turn == "180" else left,
        rowstart=_UNSEEN if turn == "90" else top,
        backlight_pin=pins.get("BACKLIGHT"),
        auto_refresh=False,
    )
