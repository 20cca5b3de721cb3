"""Stands in for the SPI of an RP2040's `busio`, as far as a screen needs it."""

from __future__ import annotations

from patience_tools.firmware import circuit

_CLOCK = 2
_TRANSMIT = 3


class SPI:
    def __init__(self, clock: circuit.Pin, MOSI: circuit.Pin) -> None:
        circuit.check_free(clock)
        circuit.check_free(MOSI)
        # Each run of four pins has the same roles, and each run of eight is on the other port.
        first, second = int(clock.name[4:]), int(MOSI.name[4:])
        if (first % 4, second % 4) != (_CLOCK, _TRANSMIT) or first // 8 % 2 != second // 8 % 2:
            raise ValueError("Invalid pins")
        self._pins = (circuit.claim(clock), circuit.claim(MOSI))

    def deinit(self) -> None:
        for pin in self._pins:
            circuit.release(pin)
