"""Wires a simulated Pico as its settings.toml says, as its builder would have."""

from contextlib import suppress

from patience_tools.firmware.boardspecs import PICO_WIRING, PICOS, pairs
from patience_tools.simulator.settings import getenv


def rewired(board: str, toml: bytes) -> dict[str, str]:
    """The parts that are not on their usual pins."""
    moved = {}
    if board in PICOS:
        for part in pairs(PICO_WIRING):
            # It is for the game to complain of a bad value.
            with suppress(ValueError):
                if (pin := getenv(toml, "PATIENCE_" + part)) is not None:
                    moved[part] = str(pin).strip().upper()
    return moved
