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
    found = check({"boot.py": source_tree()["boot.py"], "lib/patience/boot.py": b""})
    assert found and all("no patience.boot.claim_drive" in fault for fault in found)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("import itertools", "no module itertools"),
        ("from typing import Any", "no module typing"),
        ("import terminalio", "no module terminalio"),
        ("try:\n import terminalio\nexcept OSError:\n pass", "no module terminalio"),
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
    ],
)
def test_it_catches(source, fault):
    assert fault in faults(source)


@pytest.mark.parametrize(
    "source",
    [
        "try:\n import audioio\nexcept ImportError:\n pass",
        "TYPE_CHECKING = False\nif TYPE_CHECKING:\n import typing\ndef f(a: list[int]): pass",
        "try:\n import terminalio\nexcept Exception:\n pass",
        "from vectorio import Rectangle",
    ],
)
def test_it_allows(source):
    assert faults(source) == ""


def test_a_boards_module_is_held_to_that_board():
    source = "import audioio, board\nboard.SPEAKER"
    assert faults(source, "lib/patience/boards/pybadge.py") == ""
    assert "no board.SPEAKER" in faults(source, "lib/patience/boards/pimoroni_picosystem.py")
