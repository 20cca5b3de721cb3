"""Lays the benchmark's figures out for reading."""

from collections.abc import Sequence
from typing import Any

from patience_tools.bench.modules import ModuleCost
from patience_tools.bench.targets import TARGETS

_PRESSES = {
    "cursor": "cursor step, worst",
    "move_median": "move, median",
    "move_p99": "move, 99th percentile",
    "undo": "undo, median",
    "menu_open": "opening the menu",
    "menu_close": "closing the menu",
    "page": "any page, worst",
    "ending": "winning press",
}


def _table(rows: Sequence[Sequence[object]]) -> str:
    cells = [
        [f"{c:,}" if isinstance(c, int | float) else str(c or "") for c in row] for row in rows
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in cells
    )


def summary(report: dict[str, Any]) -> str:
    games = report["games"]
    rows: list[list[object]] = [["on a PyBadge", *games, "overall", "target", ""]]
    for key, (label, limit) in TARGETS.items():
        if report[key] is not None:
            each = [figures.get(key) for figures in games.values()]
            verdict = "MISSED" if key in report["missed"] else "met"
            rows.append([label, *each, report[key], limit, verdict])
    sections = [_table(rows)]
    if times := _times(report):
        heading = ["a press", "pixels", "if all were redrawn", "estimated ms to draw", "in all"]
        sections.append(_table([heading, *times]))
    return "\n\n".join(sections + report["notes"])


def _times(report: dict[str, Any]) -> list[list[object]]:
    columns = ("pixels", "baseline_pixels", "drawing_ms", "ms")
    return [
        [label, *(report.get(f"{name}_{column}") for column in columns)]
        for name, label in _PRESSES.items()
        if report.get(f"{name}_pixels") is not None
    ]


def module_table(costs: Sequence[ModuleCost]) -> str:
    rows: list[list[Any]] = [
        [cost.module, cost.source_bytes, cost.kept_bytes, cost.new_names]
        for cost in sorted(costs, key=lambda cost: -cost.kept_bytes)
    ]
    total = ["all", *(sum(row[column] for row in rows) for column in (1, 2, 3))]
    return _table([["module", "source", "kept", "new names"], *rows, total])
