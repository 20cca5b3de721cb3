"""The screen: Blinka's BusDisplay, talking over a fake bus to a model of the display's chip."""

import functools
import struct
from array import array
from collections.abc import Callable
from typing import Any

from patience_tools.simulator.blinka import busdisplay, displayio, fourwire

_blinka_bus: Any = fourwire.FourWire
_blinka_display: Any = busdisplay.BusDisplay

_MS_PER_PIXEL = 0.006  # to compose and send one; docs/benchmark.md has the range
_COMMAND = 0
_WAKE, _SHOW, _COLUMNS, _ROWS, _PIXELS, _FORMAT = 0x11, 0x29, 0x2A, 0x2B, 0x2C, 0x3A
_SIXTEEN_BITS = b"\x05"


@functools.cache
def _rgb(word: int) -> bytes:
    """The colour of a big-endian RGB565 pixel that was read in this PC's byte order."""
    value = int.from_bytes(array("H", [word]).tobytes())
    red, green, blue = value >> 11, value >> 5 & 63, value & 31
    return bytes((red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2))


class Panel:
    """The glass and its memory. One that the firmware does not start needs waking first."""

    def __init__(self, size: tuple[int, int], started: bool) -> None:
        self.size = size
        self.memory = bytearray(size[0] * size[1] * 2)
        self.origin = (0, 0)
        self._needs = set() if started else {_WAKE, _SHOW, _FORMAT}
        self._window = {_COLUMNS: (0, 0), _ROWS: (0, 0)}

    def receive(self, command: int, data: bytes) -> None:
        if command in self._window:
            self._window[command] = struct.unpack(">HH", data)
        elif command == _PIXELS:
            left, right = self._window[_COLUMNS]
            row = (right - left + 1) * 2
            top = self._window[_ROWS][0] - self.origin[1]
            for y, start in enumerate(range(0, len(data), row), top):
                at = (y * self.size[0] + left - self.origin[0]) * 2
                self.memory[at : at + row] = data[start : start + row]
        elif command != _FORMAT or data == _SIXTEEN_BITS:
            self._needs.discard(command)

    def pixels(self) -> bytes:
        if self._needs:
            return bytes(self.size[0] * self.size[1] * 3)
        return b"".join(map(_rgb, array("H", bytes(self.memory))))


class Bus(_blinka_bus):
    """`panel` is None if the screen is wired to other pins."""

    def __init__(self, panel: Panel | None) -> None:
        self.panel = panel
        self._command = 0

    def __new__(cls, *_: Any) -> "Bus":
        return object.__new__(cls)

    def reset(self) -> None:
        pass

    def _free(self) -> bool:
        return True

    def _begin_transaction(self) -> bool:
        return True

    def _end_transaction(self) -> None:
        pass

    def _send(self, data_type: int, chip_select: int, data: bytes) -> None:
        if data_type == _COMMAND:
            self._command = data[0]
        elif self.panel:
            self.panel.receive(self._command, data)


class Display(_blinka_display):
    """Unless `draw`, a refresh is counted and timed but not composed until `catch_up`."""

    def __new__(cls, *_: Any, **__: Any) -> "Display":
        return object.__new__(cls)  # Blinka would allow one display in a process

    def __init__(
        self, bus: Bus, draw: bool, on_paint: Callable[[int, float], None], **options: Any
    ) -> None:
        super().__init__(bus, b"", **options)
        self.root_group = None
        self._draw = draw
        self._on_paint = on_paint

    def _get_refresh_areas(self) -> list[Any]:
        if self._core.full_refresh and self.root_group is not None:
            # Or Blinka would keep the layers dirty, and paint them again at the next refresh.
            self.root_group._get_refresh_areas([])
        return super()._get_refresh_areas()

    def _refresh_area(self, area: Any) -> bool:
        clipped = displayio._area.Area()
        if self._core.clip_area(area, clipped):
            if self._draw:
                super()._refresh_area(area)
            self._on_paint(clipped.size(), clipped.size() * _MS_PER_PIXEL)
        return True

    def catch_up(self) -> None:
        if not self._draw:
            super()._refresh_area(self._core.area)


class AlwaysLit(Display):
    """A display with no backlight pin."""

    @property
    def brightness(self) -> float:
        return 1

    @brightness.setter
    def brightness(self, _: float) -> None:
        if hasattr(self, "_on_paint"):  # Blinka's constructor sets it too
            raise RuntimeError("Brightness not adjustable")


class Screen:
    """A board's display for one power-on, and the firmware's calls that make or free one."""

    def __init__(
        self, circuit: Any, size: tuple[int, int], draw: bool, spend: Callable[[float], None]
    ) -> None:
        self.repainted = 0
        self.display: Display | None = None
        self._circuit, self._draw, self._spend = circuit, draw, spend
        self._claimed: list[Any] = []
        self._dimmable = built_in = "SCK" not in circuit.parts
        self.panel = Panel(size, started=built_in)
        if built_in:
            self.display = Display(
                Bus(self.panel), draw, self._paint, width=size[0], height=size[1]
            )
            circuit.display = self.display

    @property
    def backlight(self) -> int:
        if not self.display:
            return 0
        return round(self.display.brightness * 100) if self._dimmable else 100

    def pixels(self) -> bytes:
        if self.display:
            self.display.catch_up()
        return self.panel.pixels()

    def _paint(self, pixels: int, ms: float) -> None:
        self.repainted += pixels
        self._spend(ms)

    def _claim(self, *pins: Any) -> None:
        self._claimed += [self._circuit.claim(pin) for pin in pins if pin is not None]

    def release_displays(self) -> None:
        while self._claimed:
            self._circuit.release(self._claimed.pop())
        self.display = self._circuit.display = None

    def four_wire(
        self, spi_bus: Any, *, command: Any, chip_select: Any, reset: Any = None, baudrate: int = 0
    ) -> Bus:
        self._claim(command, chip_select, reset)
        self._claimed += spi_bus._pins
        parts = [getattr(pin, "part", "") for pin in (*spi_bus._pins, command, chip_select)]
        return Bus(self.panel if parts == ["SCK", "MOSI", "DC", "CS"] else None)

    def bus_display(
        self, display_bus: Bus, init_sequence: bytes, *, backlight_pin: Any = None, **options: Any
    ) -> Display:
        if self.display:
            raise RuntimeError("Too many displays")
        self._claim(backlight_pin)
        if backlight_pin:
            self._circuit.claim_timer(backlight_pin, 50_000)
            self._dimmable = backlight_pin.part == "BACKLIGHT"
        # Blinka would sleep through the delays in real time.
        rest = bytes(init_sequence)
        while rest:
            count, delay = rest[1] & 0x7F, rest[1] >> 7
            if display_bus.panel:
                display_bus.panel.receive(rest[0], rest[2 : 2 + count])
            self._spend(rest[2 + count] if delay else 10)
            rest = rest[2 + count + delay :]
        self.panel.origin = (options.get("colstart", 0), options.get("rowstart", 0))
        kind = Display if backlight_pin else AlwaysLit
        self.display = kind(display_bus, self._draw, self._paint, **options)
        return self.display
