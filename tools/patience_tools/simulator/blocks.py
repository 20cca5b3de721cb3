"""The firmware's block device: 512-byte blocks over 4 KB sectors, through a one-sector cache."""

from collections.abc import Callable

from patience_tools.simulator.chip import Chip

BLOCK = 512
SECTOR = 4096
SCRATCH_SECTOR = 511  # the last of a 2 MB chip


class Blocks:
    """Follows external_flash.c where `external`, and else the RP2040's internal_flash.c."""

    def __init__(self, chip: Chip, external: bool, on_write: Callable[[int], None]) -> None:
        self.chip = chip
        self._external = external
        self._on_write = on_write
        self.power_on()

    def power_on(self) -> None:
        self._sector = -1
        self._cached: dict[int, bytes] = {}
        # An external chip's cache is allocated at the first write, if the heap has left room.
        self._has_cache = not self._external
        self.room_for_cache = True

    def read(self, block: int) -> bytes:
        if not self._external:
            self.flush()
        return self._cached.get(block) or self.chip.read(block * BLOCK, BLOCK)

    def write(self, block: int, data: bytes) -> None:
        sector = block * BLOCK // SECTOR
        if sector != self._sector or (self._external and block in self._cached):
            # The driver looks at four bytes only, to judge whether a block is blank.
            if self._external and self.chip.read(block * BLOCK, 4) == b"\xff" * 4:
                try:
                    self.chip.program(block * BLOCK, data)
                finally:
                    self._on_write(sector)
                return
            self.flush()
            self._sector = sector
            self._has_cache = self._has_cache or self.room_for_cache
            if not self._has_cache:
                self.chip.erase(SCRATCH_SECTOR)
        self._cached[block] = data

    def flush(self) -> None:
        sector, cached = self._sector, self._cached
        if not cached:
            return
        self._sector, self._cached = -1, {}
        data = bytearray(self.chip.read(sector * SECTOR, SECTOR))
        for block, contents in cached.items():
            start = block * BLOCK % SECTOR
            data[start : start + BLOCK] = contents
        try:
            self.chip.rewrite(sector, bytes(data))
        finally:
            self._on_write(sector)
