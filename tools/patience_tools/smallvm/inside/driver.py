"""Runs code.py, and plays a script of presses from inside its calls to `time.sleep`.

It allocates nothing while the game runs, so garbage is collected only on the game's account.
"""

from __future__ import annotations

import builtins
import gc
import json
import random
import sys
from array import array

from patience_tools.firmware import boardspecs, circuit
from patience_tools.firmware.drive import Drive
from patience_tools.firmware.meter import KINDS, uses
from patience_tools.smallvm.inside.log import (
    COLLECT,
    COLLECTIONS,
    DRAWING_US,
    FIELDS,
    FRAMES,
    HEAP_AFTER,
    HEAP_BEFORE,
    ITEM,
    MOVE_COUNT,
    OPEN,
    PAUSE,
    PIXELS,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from patience_tools.firmware.panel import Panel

# Calls fsync, where callgrind is told to close one count and start the next.
mark = sys.stdout.flush
_plain_import = builtins.__import__
_MOST_TURNS = 400_000  # for one press, which may set the coach playing a whole game
_FRAME_MS = 16

_script = open("../script", "rb")
_log = open("../log", "wb")
_tables = open("../tables")
_item = bytearray(1)
_row = array("i", [0] * FIELDS)
_panel: Panel | None = None
_ballast: Any = None
_animate = _weigh = False
_held = -1
_turns = 0


def sleep(seconds: float) -> None:
    global _held, _turns
    mark()
    if _weigh:
        _row[HEAP_AFTER] = gc.mem_alloc()  # type: ignore[attr-defined]
    app = sys.modules["patience.main"].app
    if app is None:
        sys.exit("the game stopped")
    app.animate = _animate
    _row[MOVE_COUNT] = app.session.move_count if app.session else -1
    if _panel:
        _row[PIXELS], _row[FRAMES] = _panel.repainted, _panel.frames
        _row[DRAWING_US] = _panel.drawing_us
        _panel.repainted = _panel.frames = _panel.drawing_us = 0
    _log.write(_row)
    _log.write(uses)
    _row[COLLECTIONS] = 0
    for kind in range(KINDS):
        uses[kind] = 0

    _turns += 1
    if _held >= 0:
        circuit.set_button(_held, False)
        _held = -1
        circuit.now += 10
    elif circuit.waiting() or app.busy:
        if _turns > _MOST_TURNS:
            sys.exit("the game is busy for ever")
        circuit.now += 100 if seconds else _FRAME_MS if _animate else 1
    else:
        _turns = 0
        circuit.now += 100
        _start_item(app)
    if _weigh:
        _row[HEAP_BEFORE] = gc.mem_alloc()  # type: ignore[attr-defined]
    mark()


def _start_item(app: Any) -> None:
    global _held
    if not _script.readinto(_item):
        _finish(app.session)
    _row[ITEM] += 1
    if _item[0] < PAUSE:
        _held = _item[0]
        circuit.set_button(_held, True)
    elif _item[0] == COLLECT:
        gc.collect()
    elif _item[0] == OPEN:
        from patience.session import Session

        game, deal, strict, moves = json.loads(_tables.readline())
        app.make_way(game)
        session = Session(game, deal, strict)
        for move in moves:
            session.play(move)
        app.begin(session)


def _finish(session: Any) -> None:
    global _ballast
    _ballast = None
    _log.close()
    if session:
        print("@table", session.rules.NAME, session.deal, session.status())
    print("@done")
    sys.exit(0)


class _Collector:
    """Stands in for `gc`."""

    def collect(self) -> None:
        _row[COLLECTIONS] += 1
        gc.collect()

    def mem_free(self) -> int:
        # CPython, which only measures the depth of calls, has no such figure.
        return getattr(gc, "mem_free", lambda: 1 << 20)()

    def __getattr__(self, name: str) -> object:
        return getattr(gc, name)


def _import(name: str, *details: Any) -> Any:
    """CircuitPython collects garbage after it has loaded a module, and MicroPython does not."""
    before = len(sys.modules)
    module = _plain_import(name, *details)
    if len(sys.modules) != before:
        sys.modules["gc"].collect()
    return module


def print_exception(error: BaseException, *more: Any) -> None:
    """Stands in for that of `traceback`."""
    if hasattr(sys, "print_exception"):
        sys.print_exception(error)
    else:
        _traceback.print_exception(error)
    sys.exit("the game raised an exception")


try:
    import traceback as _traceback
except ImportError:
    pass


class _Os(Drive):
    """Stands in for `os`, `storage` and `microcontroller`, on a board that runs on battery."""

    def getenv(self, key: str, default: object = None) -> object:
        return default

    def urandom(self, size: int) -> bytes:
        """Repeatable, so that every run deals the same cards."""
        return bytes(random.getrandbits(8) for _ in range(size))


def _supply(names: list[str]) -> None:
    for name in names:
        gc.collect()  # or what stays would be scattered over the heap that the game is to have
        sys.modules[name] = __import__("patience_tools.firmware.modules." + name, {}, {}, ["*"])


def power_on(board: str, strict: bool, animate: bool, weigh: bool, priced: bool) -> None:
    """Leave the game only what a board would show it. Unless `strict`, drawing is only weighed."""
    global _animate, _weigh, _panel
    _animate, _weigh = animate, weigh
    random.seed(1)
    circuit.power_on(board)
    _supply(boardspecs.modules(board))
    if strict:
        from patience_tools.firmware.panel import Panel
        from patience_tools.smallvm.inside.prices import PricedPanel

        kind = PricedPanel if priced else Panel
        _panel = circuit.panel = kind(boardspecs.spec(board)["size"], started=True)
        _supply(boardspecs.DRAWING)
        sys.modules["busdisplay"].start_built_in()
    else:
        from patience_tools.smallvm.inside import weights

        sys.modules["displayio"] = sys.modules["vectorio"] = sys.modules["bitmaptools"] = weights
        circuit.display = weights.Display()  # type: ignore[assignment]
    drive: Any = _Os()
    drive.nvm = bytearray(b"\xff" * (8192 if circuit.chip == "samd51" else 4096))
    builtins.open = drive.open
    sys.modules["os"] = sys.modules["storage"] = sys.modules["microcontroller"] = drive
    sys.modules["time"] = sys.modules["traceback"] = sys.modules[__name__]
    sys.modules["gc"] = _Collector()  # type: ignore[assignment]
    sys.modules["__future__"] = __import__("__future__")
    sys.path[:] = ["", "lib"]
    if sys.implementation.name == "micropython":
        builtins.__import__ = _import  # type: ignore[assignment]


def reserve_names(size: int) -> None:
    """Make the VM allocate a table of names that large now, so that the game never needs to."""
    for number in range(size // 4):
        if number % 64 == 0:
            gc.collect()
        before = gc.mem_free()  # type: ignore[attr-defined]
        hasattr(gc, str(number))
        if before - gc.mem_free() >= size:  # type: ignore[attr-defined]
            return


def leave_free(size: int) -> None:
    """Fill the heap from the bottom, a block at a time, so that no gap is left for the game."""
    global _ballast
    gc.collect()
    before = gc.mem_free()  # type: ignore[attr-defined]
    _ballast = (_ballast,)
    block = before - gc.mem_free()  # type: ignore[attr-defined]
    for _ in range((before - size) // block - 1):
        _ballast = (_ballast,)


def run() -> None:
    # As boot.py does, which has a VM of its own on a board and so leaves nothing in the heap.
    sys.modules["storage"].remount("/", readonly=False)
    mark()
    with open("code.py") as file:
        exec(file.read(), {"__name__": "__main__"})
