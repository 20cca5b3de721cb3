"""The win that Calculation's review shows."""

import screen
from games import after, records
from saves import played, switched_on, tap


def test_stepping_through_the_win_leaves_the_game_as_it_was():
    with switched_on(after(records("calculation", "lost")[0], None)) as machine:
        before = machine.pixels(), played(machine).moves()
        tap(machine, "A", *["RIGHT"] * 6)
        first = machine.pixels()
        tap(machine, "RIGHT", "LEFT")
        assert machine.pixels() == first
        machine.press(*["RIGHT"] * 100)
        assert "It could be won" in screen.text(machine)
        tap(machine, "B")
        assert (machine.pixels(), played(machine).moves()) == before
