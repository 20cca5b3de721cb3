"""Stands in for `audioio`, the SAMD51's DAC."""

from __future__ import annotations

from patience_tools.firmware import circuit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience_tools.firmware.modules.audiocore import RawSample

_FASTEST = 1_000_000


class AudioOut:
    def __init__(self, left_channel: circuit.Pin) -> None:
        circuit.check_free(left_channel)
        if left_channel.name not in ("PA02", "PA05"):
            raise ValueError("Invalid left_channel pin")
        self._pin = circuit.claim(left_channel)
        self.playing = False

    def play(self, sample: RawSample, *, loop: bool = False) -> None:
        if not isinstance(sample.sample_rate, int):
            raise TypeError("can't convert float to int")
        if not 0 < sample.sample_rate <= _FASTEST:
            raise ValueError("sample_rate must be 1-1000000")
        self.playing = loop
        circuit.sound(self._pin, sample.sample_rate // sample._length if loop else 0)

    def stop(self) -> None:
        self.playing = False
        circuit.sound(self._pin, 0)

    def deinit(self) -> None:
        self.stop()
        circuit.release(self._pin)
