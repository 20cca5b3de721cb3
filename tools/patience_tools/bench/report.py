"""Lays the benchmark's figures out for reading."""

from collections.abc import Sequence

from patience_tools.bench.targets import HEAP_KB, SPARE_KB, TARGETS
from patience_tools.bench.work import Figures
from patience_tools.smallvm.machine import KB


def _table(rows: Sequence[Sequence[object]]) -> str:
    cells = [
        [f"{c:,}" if isinstance(c, int | float) else str(c or "") for c in row] for row in rows
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in cells
    )


def scene_table(free: dict[str, dict[str, int]]) -> str:
    rows: list[list[object]] = [[f"KB free in {HEAP_KB}, by scene", *free, "at least", ""]]
    for scene in sorted(set().union(*free.values())):
        each = [scenes.get(scene) for scenes in free.values()]
        missed = any(size is not None and size < SPARE_KB * KB for size in each)
        shown = [size and round(size / KB, 1) for size in each]
        rows.append([scene, *shown, SPARE_KB, "MISSED" if missed else "met"])
    return _table(rows)


def summary(report: Figures) -> str:
    games = report["games"]
    rows: list[list[object]] = [["on a PyBadge", *games, "overall", "target", ""]]
    for key, (label, limit) in TARGETS.items():
        if report[key] is not None:
            each = [figures.get(key) for figures in games.values()]
            verdict = "MISSED" if key in report["missed"] else "met"
            rows.append([label, *each, report[key], limit, verdict])
    sections = [_table(rows)]
    if report["scenes"]:
        sections += [scene_table(report["scenes"]), f"The game has {report['names']:,} names."]
    return "\n\n".join(sections + report["notes"])
