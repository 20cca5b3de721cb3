"""A game is a package and a name in the list. This tiny one has no coach and no stock."""

import shutil
from pathlib import Path

import pytest

import screen
from patience_tools.paths import DEVICE_PACKAGE
from patience_tools.simulator import Machine
from saves import tap


@pytest.fixture
def machine(tmp_path):
    package = shutil.copytree(DEVICE_PACKAGE, tmp_path / "patience")
    shutil.copytree(Path(__file__).parent / "climb", package / "games/climb")
    listing = package / "__init__.py"
    listing.write_text(listing.read_text().replace('"hypotenuse")', '"hypotenuse", "climb")'))
    with Machine(package=package, draw=False) as machine:
        machine.boot()
        yield machine


def test_it_is_dealt_played_saved_resumed_and_won_by_buttons(machine):
    tap(machine, "DOWN", "DOWN", "A", "UP", "A", "UP", "A")
    assert "Send the card up" in screen.text(machine)
    tap(machine, "A", "A")
    assert screen.footer(machine) == "The ace comes first"
    tap(machine, "RIGHT", "A")
    machine.wait(3000)
    table = machine.pixels()
    machine.boot()
    assert machine.pixels() == table
    tap(machine, "START")
    assert "Moves 1" in screen.text(machine) and "Hint" not in screen.text(machine)
    tap(machine, "UP", "A")
    assert "Climb resume" in screen.lines(machine)
    tap(machine, "A", "A", "A")
    machine.boot()
    tap(machine, "START", "UP", "A", "DOWN", "DOWN", "A", "B")
    assert sum(screen.columns(machine).values(), []) == [3, 1, 2]
    tap(machine, "LEFT", "A", "A", "A")
    assert "3 moves" in screen.text(machine) and "Streak 1" in screen.text(machine)
    assert machine.serial == ""
