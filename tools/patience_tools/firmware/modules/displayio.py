"""Stands in for `displayio`."""

from patience_tools.firmware import circuit
from patience_tools.firmware.graphics import Bitmap, Group, Palette, TileGrid

__all__ = ["Bitmap", "Group", "Palette", "TileGrid", "release_displays"]


def release_displays() -> None:
    circuit.display = None
    while circuit.screen_pins:
        circuit.release(circuit.screen_pins.pop())
