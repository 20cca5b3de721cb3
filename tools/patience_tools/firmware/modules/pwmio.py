"""Stands in for `pwmio`."""

from __future__ import annotations

from patience_tools.firmware import circuit

_SHIFTS = {"RED": 16, "GREEN": 8, "BLUE": 0}


class PWMOut:
    def __init__(
        self,
        pin: circuit.Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        circuit.check_free(pin)
        circuit.claim_timer(pin, 0 if variable_frequency else frequency)
        self._pin = circuit.claim(pin)
        self._variable = variable_frequency
        self._frequency = frequency
        self.duty_cycle = duty_cycle

    @property
    def duty_cycle(self) -> int:
        return self._duty_cycle

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        if not (isinstance(duty, int) and 0 <= duty <= 65535):
            raise ValueError("duty_cycle must be 0-65535")
        self._duty_cycle = duty
        circuit.sound(self._pin, self._frequency if 0 < duty < 65535 else 0)
        if self._pin.part in _SHIFTS:
            shift = _SHIFTS[self._pin.part]
            circuit.shine(circuit.lights & ~(255 << shift) | duty >> 8 << shift)

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        if not self._variable:
            raise AttributeError("Invalid variable_frequency")
        if not (isinstance(hertz, int) and hertz > 0):
            raise ValueError("Invalid frequency")
        self._frequency = hertz
        self.duty_cycle = self._duty_cycle

    def deinit(self) -> None:
        self.duty_cycle = 0
        circuit.release(self._pin)
