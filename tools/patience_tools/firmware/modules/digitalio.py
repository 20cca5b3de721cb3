"""Stands in for the outputs of `digitalio`."""

from __future__ import annotations

from patience_tools.firmware import circuit


class DigitalInOut:
    def __init__(self, pin: circuit.Pin) -> None:
        self._pin = circuit.claim(pin)
        self._output = False

    def switch_to_output(self, value: bool = False) -> None:
        self._output = True
        self.value = value

    @property
    def value(self) -> bool:
        return self._pin.level

    @value.setter
    def value(self, level: bool) -> None:
        if not self._output:
            raise AttributeError("Cannot set value when direction is input.")
        circuit.drive(self._pin, bool(level))

    def deinit(self) -> None:
        circuit.release(self._pin)
