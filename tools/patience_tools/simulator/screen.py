"""The picture on the glass. It is composed when somebody looks, since most frames go unseen."""

from __future__ import annotations

from collections.abc import Callable
from types import ModuleType

from patience_tools.firmware import dirty
from patience_tools.firmware.modules.busdisplay import BusDisplay
from patience_tools.firmware.panel import Panel
from patience_tools.simulator.blinka import Still, compose

_MS_PER_PIXEL = 0.006  # to compose and send one
_PIECE = 32  # the side of what is composed at once: small enough to be seen again


class Glass(Panel):
    def __init__(
        self, size: tuple[int, int], started: bool, draw: bool, spend: Callable[[float], None]
    ) -> None:
        super().__init__(size, started)
        self._draw, self._spend = draw, spend
        self._whole = (0, 0, *size)
        self._memory = bytearray(size[0] * size[1] * 3)
        self._root = dirty.Stack(0, 0, 1)
        self._due: dict[dirty.Area, list[Still]] = {}  # oldest first

    def command(self, code: int, data: bytes, wait_ms: int) -> None:
        super().command(code, data, wait_ms)
        self._spend(wait_ms)

    def paint(self, areas: list[dirty.Area], root: dirty.Stack) -> None:
        super().paint(areas, root)
        self._root = root
        if self._draw:
            self._note(areas)
        self._spend(sum(map(dirty.size, areas)) * _MS_PER_PIXEL)

    def _note(self, areas: list[dirty.Area]) -> None:
        stills = [Still.of(layer) for layer in self._root.shown()]
        for area in areas:
            x1, y1, x2, y2 = area
            for old in list(self._due):
                if old[0] >= x1 and old[1] >= y1 and old[2] <= x2 and old[3] <= y2:
                    del self._due[old]
            self._due[area] = stills

    @property
    def memory(self) -> bytes:
        """RGB bytes by rows. Unless `draw`, of the layers as they are now."""
        if not self._draw:
            self._note([self._whole])
        for area, stills in self._due.items():
            for y in range(area[1], area[3], _PIECE):
                for x in range(area[0], area[2], _PIECE):
                    self._compose(dirty.overlap(area, (x, y, x + _PIECE, y + _PIECE)), stills)
        self._due.clear()
        return bytes(self._memory)

    def _compose(self, area: dirty.Area, stills: list[Still]) -> None:
        x1, y1, x2, y2 = area
        met = [s for s in stills if (a := s.area)[0] < x2 and a[1] < y2 and a[2] > x1 and a[3] > y1]
        rgb = compose(area, tuple(met))
        row = (x2 - x1) * 3
        for y, start in enumerate(range(0, len(rgb), row), y1):
            at = (y * self.size[0] + x1) * 3
            self._memory[at : at + row] = rgb[start : start + row]


class Screen:
    """The glass, and the firmware's display that drives it, once there is one."""

    def __init__(self, circuit: ModuleType, panel: Glass) -> None:
        self._circuit = circuit
        self.panel = panel

    @property
    def display(self) -> BusDisplay | None:
        return self._circuit.display
