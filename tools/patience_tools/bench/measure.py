"""Runs the parts of the benchmark side by side, and gathers their figures."""

import shutil
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from typing import Any

from tqdm import tqdm

from patience import GAMES
from patience_tools.bench import heap, scripts, work
from patience_tools.bench.targets import TARGETS
from patience_tools.bench.work import Figures
from patience_tools.install.tree import source_tree
from patience_tools.parallel import cores
from patience_tools.smallvm.depth import deepest_call
from patience_tools.smallvm.machine import Machine

PARTS = ("heap", "garbage", "depth", "moves", "pages", "boot", "coach", "review")

_Job = tuple[str | None, Callable[[], Figures]]  # for one game, or else for both


def has_valgrind() -> bool:
    return shutil.which("valgrind") is not None


def measure(machine: Machine, parts: Collection[str]) -> dict[str, Any]:
    """The JSON report. A headline figure is the worse game's, or None if it was not measured."""
    counted = has_valgrind()
    if not counted:
        machine.notes.add("Instructions are missing: they need valgrind, which is not on PATH.")
    jobs = [
        job for part in reversed(PARTS) if part in parts for job in _jobs(machine, part, counted)
    ]
    # The work is in other processes, so threads use every core.
    with ThreadPoolExecutor(cores()) as pool:
        futures = [pool.submit(job) for _, job in jobs]
        try:
            for future in tqdm(as_completed(futures), total=len(jobs), disable=None, leave=False):
                future.result()
        finally:
            pool.shutdown(cancel_futures=True)
    report: dict[str, Any] = dict.fromkeys(TARGETS)
    games: dict[str, Figures] = {game: {} for game in GAMES}
    for (game, _), future in zip(jobs, futures, strict=True):
        for key, value in future.result().items():
            if game:
                games[game][key] = value
            if value is not None and key not in ("moves", "cursor_steps"):
                report[key] = value if report.get(key) is None else max(value, report[key])
    targets = {key: limit for key, (_, limit) in TARGETS.items()}
    report["missed"] = [key for key in targets if (report[key] or 0) > targets[key]]
    notes = sorted(machine.notes)
    return report | {"games": games, "targets": targets, "vm": machine.program, "notes": notes}


def _jobs(machine: Machine, part: str, counted: bool) -> list[_Job]:
    def each_game(job: Callable[[Machine, str], Figures]) -> list[_Job]:
        return [(game, partial(job, machine, game)) for game in GAMES]

    if part == "heap":
        return each_game(_heap)
    if part == "garbage":
        growth: _Job = (None, lambda: {"heap_growth_bytes": heap.growth_bytes(machine)})
        return [*each_game(heap.allocation_figures), growth]
    if part == "depth":
        return each_game(_depth)
    if part == "moves":
        return each_game(partial(work.move_figures, counted=counted))
    if part == "pages":
        return each_game(partial(work.page_figures, counted=counted))
    if part == "boot":
        boot: _Job = (None, lambda: {"boot_instructions": work.boot_instructions(machine)})
        return [boot] if counted else []
    if part == "review":
        return each_game(work.review_figures) if counted else []
    return (each_game(work.hint_figures) if counted else []) + each_game(_coach_heap)


def _heap(machine: Machine, game: str) -> Figures:
    return {"heap_kb": heap.Trial(machine, game).smallest_kb()}


def _coach_heap(machine: Machine, game: str) -> Figures:
    return {"coach_heap_kb": heap.Trial(machine, game, coach=True).smallest_kb()}


def _depth(machine: Machine, game: str) -> Figures:
    return {"call_depth": len(deepest_chain(machine, game))}


def deepest_chain(machine: Machine, game: str) -> list[str]:
    """The longest chain of calls on any screen, from a first power-on or a resumed game."""
    win = scripts.recorded(game)[0]
    opening = scripts.opening(win)
    saved = machine.squeeze([*opening, *scripts.playing(win, 5), "wait:3000"], 512).save
    visits = scripts.every_screen(game) + scripts.with_coach(game)
    source = Machine(machine.program, source_tree())
    return max(deepest_call(source, opening + visits), deepest_call(source, [], saved), key=len)
