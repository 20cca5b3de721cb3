"""Any supported board, from the strict stand-ins."""

import sys

import boardspecs
import circuit

from patience_tools.smallvm.inside import bitmaptools, busdisplay, displayio

_HARDWARE = (
    "board keypad digitalio analogio audioio audiocore neopixel_write pwmio busio supervisor"
)


def power_on(board: str) -> None:
    circuit.power_on(board)
    spec = boardspecs.spec(board)
    if spec["screen"]:
        width, height = spec["size"]
        circuit.display = busdisplay.BusDisplay(None, b"", width=width, height=height)
    sys.modules["displayio"] = displayio
    sys.modules["bitmaptools"] = bitmaptools
    sys.modules["busdisplay"] = sys.modules["fourwire"] = busdisplay
    for name in _HARDWARE.split():
        if boardspecs.has_module(board, name):
            # By a dotted name, or a VM's own module of this name would win.
            __import__("standins." + name)
            sys.modules[name] = sys.modules["standins." + name]
