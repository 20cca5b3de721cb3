"""Stands in for `board`, with only the names that the real one has."""

from __future__ import annotations

from patience_tools.firmware import circuit

board_id = circuit.board_id


def __getattr__(name: str) -> object:
    if name in circuit.pins:
        return circuit.pins[name]
    if name == "DISPLAY" and "SCK" not in circuit.parts and circuit.display:
        return circuit.display
    raise AttributeError("'module' object has no attribute '" + name + "'")
