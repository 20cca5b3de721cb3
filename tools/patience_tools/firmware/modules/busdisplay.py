"""Stands in for `busdisplay`: tells the panel which rectangles the firmware would send it."""

from __future__ import annotations

from patience_tools.firmware import circuit, dirty
from patience_tools.firmware.graphics import Group

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience_tools.firmware.modules.fourwire import FourWire

_DELAY = 0x80


class BusDisplay:
    """With no bus it is the board's own, which the firmware has started."""

    def __init__(
        self,
        display_bus: FourWire | None,
        init_sequence: bytes,
        *,
        width: int,
        height: int,
        colstart: int = 0,
        rowstart: int = 0,
        backlight_pin: circuit.Pin | None = None,
        auto_refresh: bool = True,
    ) -> None:
        if circuit.display:
            raise RuntimeError("Too many displays")
        if backlight_pin:
            circuit.screen_pins.append(circuit.claim(backlight_pin))
            circuit.claim_timer(backlight_pin, circuit.BACKLIGHT_HERTZ)
        circuit.display = self
        self.bus = display_bus
        self.width = width
        self.height = height
        self.auto_refresh = auto_refresh
        # Not in the firmware: what the last refresh repainted, and the layer that asked for it.
        self.areas: list[tuple[dirty.Layer, dirty.Area]] = []
        self._panel = display_bus.panel if display_bus else circuit.panel
        self._backlight_pin = backlight_pin
        self._brightness = 1.0
        self._root: Group | None = None
        self._whole = True
        while self._panel and init_sequence:
            end = 2 + (init_sequence[1] & ~_DELAY)
            waits = init_sequence[1] >= _DELAY
            wait_ms = init_sequence[end] if waits else 10
            self._panel.command(init_sequence[0], init_sequence[2:end], wait_ms)
            init_sequence = init_sequence[end + waits :]
        if self._panel:
            self._panel.window(colstart, rowstart, (width, height))

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, level: float) -> None:
        if not 0 <= level <= 1:
            raise ValueError("brightness must be 0-1")
        if self.bus and not self._backlight_pin:
            raise RuntimeError("Brightness not adjustable")
        self._brightness = level
        if not self._backlight_pin or self._backlight_pin.part == "BACKLIGHT":
            circuit.panel.backlight = round(level * 100)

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
            group._native.place(dirty.UNMOVED)
        if self._root is not None:
            self._root._native.place(None)
        self._root = group
        self._whole = True

    def refresh(self) -> bool:
        root = (Group() if self._root is None else self._root)._native
        screen = (0, 0, self.width, self.height)
        wanted: list[tuple[dirty.Layer, dirty.Area]] = []
        if self._whole:
            wanted.append((root, screen))
        else:
            root.collect(wanted)
        root.finish()
        self._whole = False
        wanted = [(layer, dirty.overlap(area, screen)) for layer, area in wanted]
        self.areas = [pair for pair in wanted if dirty.size(pair[1])]
        if self.areas and self._panel:
            self._panel.paint([area for _, area in self.areas], root)
        return True


def start_built_in() -> None:
    """Not in the firmware's module, but what its start-up does on a board that has a screen."""
    if circuit.screen_pins:
        BusDisplay(None, b"", width=circuit.panel.size[0], height=circuit.panel.size[1])
