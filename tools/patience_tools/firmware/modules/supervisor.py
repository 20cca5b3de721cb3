"""Stands in for `supervisor`."""

from __future__ import annotations

from patience_tools.firmware import circuit

_PERIOD = 1 << 29
# As in the firmware, the count first wraps about 65 seconds after power-on.
_START = 0x1FFF0000


class _Runtime:
    autoreload = True

    @property
    def usb_connected(self) -> bool:
        return circuit.usb

    @property
    def serial_connected(self) -> bool:
        return circuit.usb


runtime = _Runtime()


def ticks_ms() -> int:
    return (circuit.now + _START) % _PERIOD
