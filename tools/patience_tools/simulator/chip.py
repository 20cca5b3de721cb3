"""NOR flash: erased a sector at a time, programmed a page at a time, and cut at any point."""

import random
from collections import Counter
from collections.abc import Callable


class PowerCut(BaseException):
    """The power failed. No `except Exception` on the board can catch it."""


class Supply:
    """The power to a board's flash chips. A step is one erase, or the programming of one page."""

    def __init__(self, spend: Callable[[float], None], seed: int | None) -> None:
        self.on = True
        self.steps = 0
        self.cut_at: int | None = None
        self.chance = random.Random(seed)
        self._spend = spend

    def check(self) -> None:
        if not self.on:
            raise PowerCut

    def step(self, ms: float) -> bool:
        """Take the time for one step. False if the power fails before it is done."""
        self.check()
        self._spend(ms)
        if self.steps == self.cut_at:
            self.on = False
            self.cut_at = None
        if self.on:
            self.steps += 1
        return self.on

    def steps_at_once(self, count: int, ms: float) -> bool:
        """A shortcut, for speed: takes all these steps, unless one of them is to be cut."""
        self.check()
        if self.cut_at is not None and self.cut_at < self.steps + count:
            return False
        self._spend(ms)
        self.steps += count
        return True

    def part_way(self, old: bytes, new: bytes) -> bytes:
        """What cells hold if the power fails on the way from `old` to `new`."""
        size = len(old)
        bits = self.chance.getrandbits
        done = self.chance.choice(
            (
                0,
                -1,
                bits(size * 8),
                bits(size * 8) & bits(size * 8) & bits(size * 8),
                (1 << self.chance.randrange(size * 8)) - 1,
                ~(1 << self.chance.randrange(size * 8)),
            )
        )
        mixed = int.from_bytes(old, "little") & ~done | int.from_bytes(new, "little") & done
        return mixed.to_bytes(size, "little")


class Chip:
    """Sectors are immutable, and kept only once touched, so that a snapshot is cheap."""

    def __init__(
        self, supply: Supply, sector: int, page: int, erase_ms: float, page_ms: float
    ) -> None:
        self.sector = sector
        self.sectors: dict[int, bytes] = {}
        self.erases: Counter[int] = Counter()
        self._blank = b"\xff" * sector
        self._supply = supply
        self._page = page
        self._erase_ms = erase_ms
        self._page_ms = page_ms

    def read(self, address: int, size: int) -> bytes:
        first, skip = divmod(address, self.sector)
        numbers = range(first, (address + size - 1) // self.sector + 1)
        return b"".join([self.sectors.get(n, self._blank) for n in numbers])[skip : skip + size]

    def poke(self, address: int, data: bytes) -> None:
        """Set bytes as no program could: at once, with no erase and no wear."""
        done = 0
        while done < len(data):
            number, skip = divmod(address + done, self.sector)
            part = data[done : done + self.sector - skip]
            old = self.sectors.get(number, self._blank)
            self.sectors[number] = old[:skip] + part + old[skip + len(part) :]
            done += len(part)

    def erase(self, number: int) -> None:
        self._supply.check()
        self.erases[number] += 1
        self._change(number * self.sector, self._blank, self._erase_ms)

    def program(self, address: int, data: bytes) -> None:
        """Clear bits. Only an erase can set them again."""
        done = 0
        while done < len(data):
            part = data[done : done + self._page - (address + done) % self._page]
            both = int.from_bytes(part) & int.from_bytes(self.read(address + done, len(part)))
            self._change(address + done, both.to_bytes(len(part)), self._page_ms)
            done += len(part)

    def rewrite(self, number: int, data: bytes) -> None:
        pages = self.sector // self._page
        if self._supply.steps_at_once(1 + pages, self._erase_ms + pages * self._page_ms):
            self.erases[number] += 1
            self.sectors[number] = data
        else:
            self.erase(number)
            self.program(number * self.sector, data)

    def _change(self, address: int, new: bytes, ms: float) -> None:
        if not self._supply.step(ms):
            self.poke(address, self._supply.part_way(self.read(address, len(new)), new))
            raise PowerCut
        self.poke(address, new)
