"""`microcontroller.nvm`, which is one erase block on either chip."""

from collections.abc import Callable

from patience_tools.simulator.chip import Chip, Supply


def nvm_chip(chip: str, supply: Supply) -> Chip:
    if chip == "samd51":
        return Chip(supply, sector=8192, page=512, erase_ms=50, page_ms=1.5)
    return Chip(supply, sector=4096, page=256, erase_ms=45, page_ms=0.7)


class ByteArray:
    """A SAMD51 erases on every write. An RP2040 does unless the bytes written to are blank."""

    def __init__(self, chip: Chip, fills_blanks: bool, on_write: Callable[[], None]) -> None:
        self._chip = chip
        self._fills_blanks = fills_blanks
        self._on_write = on_write

    def __len__(self) -> int:
        return self._chip.sector

    def _span(self, index: int | slice) -> range:
        if not isinstance(index, slice):
            start = range(len(self))[index]
            return range(start, start + 1)
        if index.step not in (None, 1):
            raise NotImplementedError("only slices with step=1 (aka None) are supported")
        return range(len(self))[index]

    def __getitem__(self, index: int | slice) -> int | bytearray:
        span = self._span(index)
        data = bytearray(self._chip.read(span.start, len(span)))
        return data if isinstance(index, slice) else data[0]

    def __setitem__(self, index: int | slice, value: int | bytes) -> None:
        span = self._span(index)
        if isinstance(value, int) and not isinstance(index, slice):
            data = bytes([value])
        elif isinstance(value, bytes | bytearray | memoryview) and isinstance(index, slice):
            data = bytes(value)
        else:
            raise NotImplementedError("array/bytes required on right side")
        if len(data) != len(span):
            raise ValueError("Slice and value different lengths.")
        old = self._chip.read(0, len(self))
        try:
            if self._fills_blanks and not old[span.start : span.stop].strip(b"\xff"):
                self._chip.program(span.start, data)
            else:
                self._chip.rewrite(0, old[: span.start] + data + old[span.stop :])
        finally:
            self._on_write()
