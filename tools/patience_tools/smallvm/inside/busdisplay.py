"""Stands in for a screen, and counts the pixels that the firmware would send to it."""

from __future__ import annotations

from patience_tools.smallvm.inside import dirty
from patience_tools.smallvm.inside.displayio import Group
from patience_tools.smallvm.inside.log import FRAMES, PIXELS, counts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class FourWire:
    def __init__(self, spi_bus: Any, *, command: Any, chip_select: Any, reset: Any = None) -> None:
        import circuit

        for pin in (command, chip_select, reset):
            if pin is not None:
                circuit.claim(pin)


class BusDisplay:
    rotation = 0

    def __init__(self, bus: Any, init: bytes, *, width: int, height: int, **options: Any) -> None:
        self.width = width
        self.height = height
        self.auto_refresh = options.get("auto_refresh", True)
        self._brightness = 1.0
        self._dimmable = bus is None or options.get("backlight_pin") is not None
        self._root: Group | None = None
        self._whole = True

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, level: float) -> None:
        if not 0 <= level <= 1:
            raise ValueError("brightness must be 0-1")
        if not self._dimmable:
            raise RuntimeError("Brightness not adjustable")
        self._brightness = level

    @property
    def root_group(self) -> Group | None:
        return self._root

    @root_group.setter
    def root_group(self, group: Group | None) -> None:
        if group is self._root:
            return
        if group is not None:
            if not isinstance(group, Group):
                raise ValueError("Must be a Group subclass.")
            if group._native.in_group:
                raise ValueError("Group already used")
            group._native.place((0, 0, 1))
        if self._root is not None:
            self._root._native.in_group = False
        self._root = group
        self._whole = True

    def refresh(self) -> bool:
        areas: list[dirty.Area] = []
        if self._whole:
            areas.append((0, 0, self.width, self.height))
        elif self._root is not None:
            self._root._native.collect(areas)
        if self._root is not None:
            self._root._native.finish()
        self._whole = False
        pixels = sum(dirty.size(dirty.clip(area, self.width, self.height)) for area in areas)
        counts[PIXELS] += pixels
        counts[FRAMES] += pixels > 0
        return True
