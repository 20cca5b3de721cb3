"""Turns the game's loop, plays a script of presses, and prints a row of figures for each."""

from __future__ import annotations

import builtins
import gc
import json
import random
import sys
from binascii import unhexlify

from patience_tools.firmware import boardspecs, circuit
from patience_tools.firmware.drive import Drive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from patience_tools.firmware.panel import Panel

# Calls fsync, where callgrind is told to close one count and start the next.
mark = sys.stdout.flush
_gc: Any = gc  # the type checker knows only CPython's
_plain_import = builtins.__import__
_MOST_STEPS = 400_000  # for one press, which may set the coach playing a whole game
_MOST_ITEMS = 20
_MOST_MODULES = 50
_BUSY = 10  # a shorter pause means that something is under way

surveying = False  # print what is free after every step and import
_script = open("../script")
_panel: Panel | None = None
_ballast: Any = None


def _free() -> int:
    gc.collect()
    return _gc.mem_free()


class _Uncounted:
    """Stands in for `gc` under valgrind, where a collection would mostly count the stand-ins."""

    collect = mem_alloc = int


def stop_collecting() -> None:
    global _gc
    _gc = sys.modules["gc"] = _Uncounted  # type: ignore[assignment]


def _collect() -> None:
    _gc.collect()
    if surveying:
        print("@free", _gc.mem_free())


def _import(name: str, *details: Any) -> Any:
    """CircuitPython collects garbage after it has loaded a module, and MicroPython does not."""
    if name.startswith("patience.scenes."):
        print("@scene", name)
    before = len(sys.modules)
    module = _plain_import(name, *details)
    if len(sys.modules) != before:
        _collect()
    return module


class _Firmware(Drive):
    """Stands in for `os`, `storage`, `microcontroller` and `traceback`, on battery power."""

    def getenv(self, key: str, default: object = None) -> object:
        return default

    def urandom(self, size: int) -> bytes:
        """Repeatable, so that every run deals the same cards."""
        return bytes(random.getrandbits(8) for _ in range(size))

    def reset(self) -> None:
        """A script cannot outlast a restart, so the game is left to find that none came."""

    def print_exception(self, error: BaseException) -> None:
        raise error


def _supply(names: list[str]) -> None:
    for name in names:
        gc.collect()  # or what stays would be scattered over the heap that the game is to have
        sys.modules[name] = __import__("patience_tools.firmware.modules." + name, {}, {}, ["*"])


def power_on(board: str, strict: bool) -> None:
    """Leave the game only what a board would show it. Unless `strict`, drawing is only weighed."""
    global _panel
    random.seed(1)
    circuit.power_on(board)
    _supply(boardspecs.modules(board))
    if strict:
        from patience_tools.firmware.panel import Panel

        _panel = circuit.panel = Panel(boardspecs.spec(board)["size"], started=True)
        _supply(boardspecs.DRAWING)
        sys.modules["busdisplay"].start_built_in()
    else:
        from patience_tools.smallvm.inside import weights

        sys.modules["displayio"] = sys.modules["vectorio"] = sys.modules["bitmaptools"] = weights
        circuit.display = weights.Display()  # type: ignore[assignment]
        _supply(["terminalio"])
    firmware: Any = _Firmware()
    firmware.nvm = bytearray(b"\xff" * (8192 if circuit.chip == "samd51" else 4096))
    builtins.open = firmware.open
    for name in ("os", "storage", "microcontroller", "traceback"):
        sys.modules[name] = firmware
    sys.modules["__future__"] = __import__("__future__")
    sys.path[:] = ["", "lib"]
    # The stand-ins would make this table outgrow any gap, where a board's stays small.
    room = [str(number) for number in range(_MOST_MODULES)]
    sys.modules.update(dict.fromkeys(room, sys))
    for name in room:
        del sys.modules[name]
    if sys.implementation.name == "micropython":
        builtins.__import__ = _import  # type: ignore[assignment]


def meet_names(modules: str) -> None:
    """Load these modules and forget them. Their names stay, as in a long session."""
    before = dict(sys.modules)
    for name in modules.split():
        _plain_import(name)
    sys.modules.clear()
    sys.modules.update(before)


def reserve_names(size: int) -> None:
    """Make the VM allocate a table of names that large now, so that the game never needs to."""
    for number in range(size // 4):
        if number % 64 == 0:
            gc.collect()
        before = _gc.mem_free()
        hasattr(gc, str(number))
        if before - _gc.mem_free() >= size:
            return


def leave_free(size: int) -> None:
    """Fill the heap from the bottom, a block at a time, so that no gap is left for the game."""
    global _ballast
    before = _free()
    _ballast = (_ballast,)
    block = before - _free()
    for _ in range((before - size) // block - 1):
        _ballast = (_ballast,)


def _step(app: Any) -> int:
    pause = app.step()
    if surveying:
        _collect()
    # Time that the game only waits out passes quickly.
    circuit.now += 100 if pause else 16 if app.host.animates else 1
    return pause


def _settle(app: Any, steps: int = 0) -> None:
    """Until the game is idle, or for that many steps at most."""
    for _ in range(steps or _MOST_STEPS):
        if _step(app) >= _BUSY and not circuit.waiting():
            return
    if not steps:
        sys.exit("the game is busy for ever")


def _turn_to(app: Any, game: str, deal: int) -> None:
    """Only the rules of the game in play outlast a change of scene, and a session holds its own."""
    from patience import GAMES

    if not app.shell.player.play or app.shell.player.game != GAMES.index(game):
        app.shell.go("deal", GAMES.index(game), deal)


def _open(app: Any, game: str, deal: int, variant: str) -> None:
    from patience.session import Session

    # The game deals in an emptier scene than this, so this one goes, and the PC has shuffled.
    app.shell.scene = None
    app.shell.stage.clear_table()
    session = Session(game, cards=unhexlify(_script.readline().strip()), variant=variant)
    session.deal = deal
    while move := _script.readline().strip():  # a line each, since the heap may have no long gap
        session.play(int(move))
    gc.collect()
    app.shell.go("deal", app.shell.player.game, session)


def _press(app: Any, name: str) -> None:
    button = boardspecs.BUTTONS.index(name)
    circuit.set_button(button, True)
    _step(app)
    circuit.set_button(button, False)


def _chosen(app: Any) -> str:
    """Only the words, since a page that the driver held would keep its scene in memory."""
    pages = app.shell.scene.pages
    item = getattr(pages[-1], "chosen", None) if pages else None
    return " ".join(item.text.split()) if item else ""


def _point_at(app: Any, label: str) -> None:
    """In the open menu, or else in the game's."""
    for _ in range(_MOST_ITEMS):
        text = _chosen(app)
        if text.startswith(label):
            return
        _press(app, "DOWN" if text else "START")
        _settle(app)
    sys.exit("no menu has " + label)


def _act(app: Any, kind: str, value: Any, steps: int) -> None:
    if kind == "press":
        _press(app, value)
    elif kind == "label":
        _point_at(app, value)
    elif kind == "wait":
        end = circuit.now + value
        while circuit.now < end:
            _step(app)
    elif kind == "table":
        # Every step is made from one depth, where no stale word on the stack keeps an old scene.
        _turn_to(app, *value[:2])
        _settle(app, 1)
        _open(app, *value)
    elif kind == "collect":
        gc.collect()
    _settle(app, steps)


def _report(shell: Any, heap_before: int, heap: int) -> None:
    play = shell.player.play
    table = (play.game.id, play.session.deal, play.status) if play else None
    pixels = 0
    if _panel:
        pixels, _panel.repainted = _panel.repainted, 0
    screen = type((shell.scene.pages or [shell.scene])[-1]).__name__
    moves = play.session.move_count if play else -1
    print("@turn", json.dumps((screen, table, moves, pixels, heap, heap - heap_before)))


def run(animates: bool) -> None:
    # As boot.py does, which has a VM of its own on a board and so leaves nothing in the heap.
    sys.modules["storage"].remount("/", readonly=False)
    mark()
    from patience.main import App, boards

    app = App(boards.find())
    app.host.animates = animates
    _settle(app)
    mark()
    _report(app.shell, 0, _gc.mem_alloc())
    for line in _script:
        kind, value, steps = json.loads(line)
        before = _gc.mem_alloc()
        mark()
        _act(app, kind, value, steps)
        mark()
        _report(app.shell, before, _gc.mem_alloc())
