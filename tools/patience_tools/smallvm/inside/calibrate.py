"""Uses each kind of stand-in many times between two marks, and then a built-in instead.

The difference is what the stand-in costs beyond a call into the firmware.
"""

from __future__ import annotations

import sys

from patience_tools.firmware import circuit
from patience_tools.firmware.modules import audiocore, audioio, keypad, supervisor
from patience_tools.smallvm.inside.weights import Bitmap, Palette, TileGrid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

REPEATS = 100


def _call(function: Any) -> None:
    for _ in range(REPEATS):
        function()


def _take(events: keypad.EventQueue, count: int) -> None:
    event = keypad.Event()
    for _ in range(REPEATS):
        events._count = count
        events.get_into(event)


def _sound(speaker: Any, sample: audiocore.RawSample) -> None:
    for _ in range(REPEATS // 2):
        speaker.play(sample, loop=True)
        speaker.stop()


class _Mute:
    play, stop = dict, dict


def _read(grid: Any, index: Any = 5) -> None:
    for _ in range(REPEATS):
        grid[index]


def _write(grid: Any) -> None:
    for _ in range(REPEATS):
        grid[5] = 1


def _make(kind: Any, bitmap: Any, palette: Any) -> None:
    for _ in range(REPEATS):
        kind(bitmap, pixel_shader=palette, tile_width=1, tile_height=1, x=0, y=0)


def run() -> None:
    """After an empty stretch come pairs of stretches, in the order of the kinds in meter.py."""
    mark = sys.stdout.flush
    bitmap = Bitmap(8, 8, 2)
    palette = Palette(2)
    grid = TileGrid(bitmap, pixel_shader=palette, width=4, height=4)
    tiles = bytearray(16)
    events = keypad.EventQueue(64)
    jobs: tuple[Any, ...] = (
        (_call, supervisor.ticks_ms),
        (_call, globals),
        (_take, events, 1),
        (_take, events, 0),
        (_sound, audioio.AudioOut(circuit.parts["SPEAKER"]), audiocore.RawSample(tiles)),
        (_sound, _Mute, ()),
        (_read, grid),
        (_read, tiles),
        (_write, grid),
        (_write, tiles),
        (_read, grid, (1, 1)),
        (_read, grid),
        (_make, TileGrid, bitmap, palette),
        (_make, dict, (), palette),
    )
    mark()
    mark()
    for job in jobs:
        job[0](*job[1:])
        mark()
