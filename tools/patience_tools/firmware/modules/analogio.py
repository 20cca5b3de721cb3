"""Stands in for the inputs of `analogio`."""

from __future__ import annotations

from patience_tools.firmware import circuit

_ANALOG = "PA02 PA04 PA05 PA06 PB00 PB01 PB02 PB03 PB04 PB05 PB06 PB07 PB08 PB09"
_ANALOG += " GPIO26 GPIO27 GPIO28 GPIO29"


class AnalogIn:
    reference_voltage = 3.3

    def __init__(self, pin: circuit.Pin) -> None:
        circuit.check_free(pin)
        if pin.name not in _ANALOG.split():
            raise ValueError("Invalid pin")
        self._pin = circuit.claim(pin)

    @property
    def value(self) -> int:
        part = self._pin.part
        if part == "BATTERY":
            return min(65535, circuit.battery_millivolts * 65535 // (3300 * circuit.divider))
        if part == "STICK_X":
            circuit.stick_reads += 1
            return circuit.stick[0]
        return circuit.stick[1] if part == "STICK_Y" else 0

    def deinit(self) -> None:
        circuit.release(self._pin)
