"""Device code uses only what every supported firmware has."""

import pytest

from patience_tools.install.bytecode import as_bytecode
from patience_tools.install.check import check
from patience_tools.install.tree import game_files, source_tree


def faults(source, path="lib/patience/sample.py"):
    return "\n".join(check({"lib/patience/__init__.py": b"GAMES = ()", path: source.encode()}))


def test_the_game_passes():
    label = {"lib/adafruit_display_text/label.py": b"class Label: pass"}
    assert check(game_files(source_tree()) | label) == []


def test_a_board_could_compile_the_source_too():
    # Even its typing-only code must parse, for `--source` and for a copy made by hand.
    assert as_bytecode({f"any/{path}": content for path, content in source_tree().items()})


def test_boot_py_is_checked():
    sources = game_files(source_tree()) | {"lib/patience/boot.py": b""}
    found = [fault for fault in check(sources) if fault.startswith("boot.py:")]
    assert found and all("no patience.boot.claim_drive" in fault for fault in found)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("import itertools", "no module itertools"),
        ("from typing import Any", "no module typing"),
        ("import terminalio", "no module terminalio"),
        ("import audioio", "no module audioio on raspberry_pi_pico"),
        ("import patience.gone", "no module patience.gone"),
        ("from patience import GONE", "no patience.GONE"),
        ("from random import shuffle", "no random.shuffle"),
        ("import displayio as d\nd.FourWire", "no displayio.FourWire"),
        ("import supervisor\nsupervisor.get_setting('A')", "no supervisor.get_setting"),
        ("import time\ntime.ticks_ms()", "no time.ticks_ms"),
        ("import sys\nsys.print_exception", "no sys.print_exception"),
        ("import board\nboard.DISPLAY", "no board.DISPLAY on raspberry_pi_pico"),
        ("format(1, 'x')", "no builtin format"),
        ("raise FileNotFoundError", "no builtin FileNotFoundError"),
        ("next(iter(()), 0)", "no default for next"),
        ("zip((), (), strict=True)", "no strict= for zip"),
        ("isinstance(1, int | str)", "no | between"),
        ("def f(text): return text.ljust(3)", "no method ljust"),
        ("def f():\n b = bytearray(3)\n b.pop()", "no bytearray.pop"),
        ("def f(b: bytearray): del b[0]", "no del"),
        ("def f(b: bytearray): b[1:].index(4)", "no bytearray.index"),
        ("class C:\n def f(s): s.b = bytearray()\n def g(s, n): return n in s.b", "no `in`"),
        ("def f(text): return text[::-1]", "no slice with a step"),
        ("a = [1, 2]\na[::2] = [0]", "no slice with a step"),
        ("Row = list[int]", "no list[...]"),
        ("def f(n): return f(n - 1)", "recursion"),
    ],
)
def test_it_catches(source, fault):
    assert fault in faults(source)


@pytest.mark.parametrize(
    "source",
    [
        "try:\n import audioio\nexcept ImportError:\n pass",
        "a = [1, 2][::-1]\na.pop()\nfirst, *rest = a\nprint(*rest, 1 in a)",
        "b = bytearray(2)\nb[1:] = b''\nb.find(b'a')",
        "TYPE_CHECKING = False\nif TYPE_CHECKING:\n import typing\ndef f(a: list[int]): pass",
        "from vectorio import Rectangle",
        "class C:\n def title(self): pass\nC().title()",
    ],
)
def test_it_allows(source):
    assert faults(source) == ""


def test_a_boards_module_is_held_to_that_board():
    source = "import audioio, board\nboard.SPEAKER"
    assert faults(source, "lib/patience/boards/pybadge.py") == ""
    assert "no board.SPEAKER" in faults(source, "lib/patience/boards/pimoroni_picosystem.py")
