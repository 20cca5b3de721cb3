"""Runs many independent jobs on all cores, with a progress bar on standard error."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")

_QUIET_SECONDS = 2  # a shorter run shows no bar


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_all(job: Callable[[Item], Result], items: Sequence[Item], unit: str) -> Iterator[Result]:
    """Yields `job(item)` for each item, in order. Both must be picklable."""
    progress = partial(tqdm, total=len(items), unit=unit, delay=_QUIET_SECONDS, leave=False)
    workers = min(cores(), len(items))
    if workers <= 1:
        yield from progress(map(job, items))
        return
    # Forking is unsafe once a thread runs. Ctrl-C is for the parent, which ends the workers.
    context = multiprocessing.get_context("spawn")
    with context.Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from progress(pool.imap(job, items))
