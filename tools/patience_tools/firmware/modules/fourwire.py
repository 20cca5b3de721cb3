"""Stands in for `fourwire`."""

from __future__ import annotations

from patience_tools.firmware import circuit
from patience_tools.firmware.circuit import Pin
from patience_tools.firmware.modules.busio import SPI


class FourWire:
    def __init__(self, spi_bus: SPI, *, command: Pin, chip_select: Pin, reset: Pin | None) -> None:
        pins = [circuit.claim(pin) for pin in (command, chip_select, reset) if pin]
        pins = list(spi_bus._pins) + pins
        circuit.screen_pins += pins
        reached = [pin.part for pin in pins[:4]] == ["SCK", "MOSI", "DC", "CS"]
        self.panel = circuit.panel if reached else None
