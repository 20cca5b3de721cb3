"""Wires a simulated Pico as its settings.toml says, as its builder would have."""

from contextlib import suppress

from patience_tools.firmware.boardspecs import PICO_LCD_WIRING, PICO_WIRING, PICOS, pairs
from patience_tools.simulator.settings import getenv


def rewired(board: str, toml: bytes) -> dict[str, str]:
    """The parts that are not on their usual pins, and the SCREEN if it is not the usual one."""
    if board not in PICOS:
        return {}
    given = {}
    for key in ("PRESET", "SCREEN", *pairs(PICO_WIRING)):
        # It is for the game to complain of a bad value.
        with suppress(ValueError):
            if (value := getenv(toml, "PATIENCE_" + key)) is not None:
                given[key] = str(value).strip().upper()
    preset = PICO_LCD_WIRING if given.pop("PRESET", "") == "PICO-LCD-1.3" else ""
    return pairs(preset) | given
