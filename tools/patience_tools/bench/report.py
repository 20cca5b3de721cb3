"""Lays the benchmark's figures out for reading."""

from collections.abc import Sequence
from typing import Any

from patience_tools.bench.modules import ModuleCost
from patience_tools.bench.targets import TARGETS, estimated_ms

_PRESSES = {
    "cursor": "cursor step, worst",
    "move_median": "move, median",
    "move_p99": "move, 99th percentile",
    "ending": "last press and the won screen",
}


def _table(rows: Sequence[Sequence[object]]) -> str:
    cells = [[f"{c:,}" if isinstance(c, int) else str(c or "") for c in row] for row in rows]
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
    if report["cursor_pixels"] is not None:
        sections.append(_table(_against_baseline(report)))
    return "\n\n".join(sections + report["notes"])


def _against_baseline(report: dict[str, Any]) -> list[list[object]]:
    rows: list[list[object]] = [
        ["against redrawing everything", "pixels", "baseline", "estimated ms", "baseline"]
    ]
    for name, label in _PRESSES.items():
        pixels = [report[f"{name}_pixels"], report[f"{name}_baseline_pixels"]]
        instructions = report.get(f"{name}_instructions")
        times = [instructions and f"{estimated_ms(instructions, n):.1f}" for n in pixels]
        rows.append([label, *pixels, *times])
    return rows


def module_table(costs: Sequence[ModuleCost]) -> str:
    rows: list[list[Any]] = [
        [cost.module, cost.source_bytes, cost.kept_bytes, cost.new_names]
        for cost in sorted(costs, key=lambda cost: -cost.kept_bytes)
    ]
    total = ["all", *(sum(row[column] for row in rows) for column in (1, 2, 3))]
    return _table([["module", "source", "kept", "new names"], *rows, total])
