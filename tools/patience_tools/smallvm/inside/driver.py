"""Runs code.py, and plays a script of presses from inside its calls to `time.sleep`.

It allocates nothing while the game runs, so garbage is collected only on the game's account.
"""

from __future__ import annotations

import gc
import json
import random
import sys

from patience_tools.smallvm.inside import drive
from patience_tools.smallvm.inside.log import (
    COLLECT,
    FIELDS,
    HEAP_AFTER,
    HEAP_BEFORE,
    ITEM,
    MOVE_COUNT,
    OPEN,
    PAUSE,
    PIXELS,
    counts,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Calls fsync, where callgrind is told to close one count and start the next.
mark = sys.stdout.flush
_MOST_TURNS = 400_000  # for one press, which may set the coach playing a whole game

_script = open("../script", "rb")
_log = open("../log", "wb")
_tables = open("../tables")
_item = bytearray(1)
_circuit: Any = None
_ballast: Any = None
_animate = _weigh = False
_held = -1
_turns = 0


def sleep(seconds: float) -> None:
    global _held, _turns
    mark()
    if _weigh:
        counts[HEAP_AFTER] = gc.mem_alloc()  # type: ignore[attr-defined]
    app = sys.modules["patience.main"].app
    if app is None:
        sys.exit("the game stopped")
    app.animate = _animate
    counts[MOVE_COUNT] = app.session.move_count if app.session else -1
    _log.write(counts)
    field = PIXELS
    while field < FIELDS:
        counts[field] = 0
        field += 1

    _turns += 1
    if _held >= 0:
        _circuit.set_button(_held, False)
        _held = -1
        _circuit.now += 10
    elif _circuit.waiting() or app.busy:
        if _turns > _MOST_TURNS:
            sys.exit("the game is busy for ever")
        _circuit.now += 100 if seconds else 1
    else:
        _turns = 0
        _circuit.now += 100
        _start_item(app)
    if _weigh:
        counts[HEAP_BEFORE] = gc.mem_alloc()  # type: ignore[attr-defined]
    mark()


def _start_item(app: Any) -> None:
    global _held
    if not _script.readinto(_item):
        _finish(app.session)
    counts[ITEM] += 1
    if _item[0] < PAUSE:
        _held = _item[0]
        _circuit.set_button(_held, True)
    elif _item[0] == COLLECT:
        gc.collect()
    elif _item[0] == OPEN:
        game, deal, strict, moves = json.loads(_tables.readline())
        app.make_room(sys.modules["patience"].GAMES.index(game))  # as a new game does
        session = sys.modules["patience"].load("session").Session(game, deal, strict)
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


def prepare(circuit: Any, nvm_size: int, animate: bool, weigh: bool) -> None:
    """Leave the game only what a board would show it."""
    global _circuit, _animate, _weigh
    _circuit, _animate, _weigh = circuit, animate, weigh
    random.seed(1)
    drive.mount(nvm_size)
    sys.modules["time"] = sys.modules["traceback"] = sys.modules[__name__]
    sys.path[:] = ["", "lib"]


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
    mark()
    with open("code.py") as file:
        exec(file.read(), {"__name__": "__main__"})
