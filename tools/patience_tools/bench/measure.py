"""Runs the parts of the benchmark side by side, and gathers their figures."""

import shutil
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial

from tqdm import tqdm

from patience import GAMES
from patience_tools.bench import heap, scripts, work
from patience_tools.bench.targets import SPARE_KB, TARGETS
from patience_tools.bench.work import Figures
from patience_tools.parallel import cores
from patience_tools.smallvm.depth import deepest_call
from patience_tools.smallvm.machine import KB, Machine

PARTS = ("heap", "garbage", "depth", "moves", "pages", "boot", "coach", "review")
_NO_VALGRIND = "Instructions are missing: they need valgrind, which is not on PATH."

_Job = tuple[str | None, Callable[[], Figures]]  # for one game, or else for all


def has_valgrind() -> bool:
    return shutil.which("valgrind") is not None


def measure(machine: Machine, parts: Collection[str]) -> Figures:
    """The JSON report. A headline figure is the worst game's, or None if it was not measured."""
    counted = has_valgrind()
    jobs = [job for part, some in _jobs(machine, counted).items() if part in parts for job in some]
    # The work is in other processes, so threads use every core.
    with ThreadPoolExecutor(cores()) as pool:
        futures = [pool.submit(job) for _, job in jobs]
        try:
            for future in tqdm(as_completed(futures), total=len(jobs), disable=None, leave=False):
                future.result()
        finally:
            pool.shutdown(cancel_futures=True)
    report: Figures = dict.fromkeys([*TARGETS, "scenes", "names"])
    games: dict[str, Figures] = {game: {} for game in GAMES}
    for (game, _), future in zip(jobs, futures, strict=True):
        (games[game] if game else report).update(future.result())
    for key in TARGETS:
        values = [each[key] for each in (report, *games.values()) if each.get(key) is not None]
        report[key] = max(values, default=None)
    targets = {key: limit for key, (_, limit) in TARGETS.items()}
    missed = [key for key in targets if (report[key] or 0) > targets[key]]
    if any(min(free.values()) < SPARE_KB * KB for free in (report["scenes"] or {}).values()):
        missed.append("scenes")
    report |= {"missed": missed, "games": games, "targets": targets, "vm": machine.program}
    return report | {"notes": [] if counted else [_NO_VALGRIND]}


def _jobs(machine: Machine, counted: bool) -> dict[str, list[_Job]]:
    """By part, the slowest first."""

    def each_game(job: Callable[..., Figures], *more: bool) -> list[_Job]:
        return [(game, partial(job, machine, game, *more)) for game in GAMES]

    def once(job: Callable[[Machine], Figures]) -> list[_Job]:
        return [(None, partial(job, machine))]

    return {
        "review": each_game(work.reviews) * counted,
        "coach": each_game(work.hints) * counted,
        "heap": once(heap.smallest) + once(heap.by_scene),
        "moves": each_game(work.moves, counted),
        "pages": each_game(work.pages, counted),
        "depth": each_game(_depth),
        "garbage": each_game(heap.allocation) + once(heap.growth),
        "boot": once(work.boot) * counted,
    }


def _depth(machine: Machine, game: str) -> Figures:
    return {"call_depth": len(deepest_call(machine, scripts.every_scene(game)))}
