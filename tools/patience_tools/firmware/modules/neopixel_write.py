"""Stands in for `neopixel_write`. Only the first pixel's colour is kept."""

from __future__ import annotations

from patience_tools.firmware import circuit
from patience_tools.firmware.modules.digitalio import DigitalInOut


def neopixel_write(digitalinout: DigitalInOut, buf: bytes) -> None:
    if not isinstance(digitalinout, DigitalInOut):
        raise TypeError("digitalinout must be of type DigitalInOut")
    if digitalinout._output and digitalinout._pin.part == "PIXELS":
        circuit.shine(buf[1] << 16 | buf[0] << 8 | buf[2])
