"""Stands in for an RP2040's `audiobusio`, and for the amplifier that listens to it."""

from __future__ import annotations

from patience_tools.firmware import circuit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience_tools.firmware.circuit import Pin
    from patience_tools.firmware.modules.audiocore import RawSample


class I2SOut:
    def __init__(self, bit_clock: Pin, word_select: Pin, data: Pin) -> None:
        pins = [circuit.check_free(pin) for pin in (bit_clock, word_select, data)]
        if abs(int(bit_clock.name[4:]) - int(word_select.name[4:])) != 1:
            raise ValueError("Bit clock and word select must be sequential GPIO pins")
        self._pins = [circuit.claim(pin) for pin in pins]
        self._clocked = (bit_clock.part, word_select.part) == ("BIT_CLOCK", "WORD_SELECT")

    def play(self, sample: RawSample, *, loop: bool = False) -> None:
        heard = loop and self._clocked and 32000 <= sample.sample_rate <= 48000
        circuit.sound(self._pins[2], sample.sample_rate // sample._length if heard else 0)

    def stop(self) -> None:
        circuit.sound(self._pins[2], 0)
