"""Runs many independent jobs on all cores, with a progress bar on standard error.

Each worker has a pipe of its own, which closes if either end dies. The standard pools share
their queues, and can wait for ever on a worker that was killed.
"""

import multiprocessing
import os
import shutil
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from tqdm import tqdm

from patience_tools.errors import UserError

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
    workers = min(cores(), len(items))
    with ExitStack() as stack:
        results: Iterator[Result] = map(job, items)
        if workers > 1:
            with _ctrl_c_held_back():
                pipes = [_start_worker(job, stack) for _ in range(workers)]
            results = _share_out(items, pipes)
        yield from tqdm(results, total=len(items), unit=unit, delay=_QUIET_SECONDS, leave=False)


def print_over_bar(line: str) -> None:
    """The progress bar draws itself again below it."""
    if sys.stderr.isatty():
        blank = " " * (shutil.get_terminal_size().columns - 1)
        print(f"\r{blank}\r", end="", file=sys.stderr, flush=True)
    print(line, flush=True)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Workers inherit this, so Ctrl-C cannot hit one that is still starting."""
    with ExitStack() as stack:
        if os.name == "posix":
            resource_tracker.ensure_running()  # starting it later would let the signal through
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _start_worker(job: Callable[[Any], Any], stack: ExitStack) -> Connection:
    context = multiprocessing.get_context("spawn")  # forking is unsafe once a thread runs
    ours, theirs = context.Pipe()
    worker = context.Process(target=_work, args=(job, theirs), daemon=True)
    with theirs:
        worker.start()
    stack.callback(worker.join)
    stack.callback(worker.kill)
    return stack.enter_context(ours)


def _work(job: Callable[[Any], Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it is for the parent, which ends the workers
    with suppress(EOFError, ConnectionError, MemoryError):
        while True:
            number, item = pipe.recv()
            pipe.send((number, job(item)))


def _share_out(items: Sequence[Any], pipes: list[Any]) -> Iterator[Any]:
    waiting = enumerate(items)
    done: dict[int, Any] = {}
    try:
        for pipe in pipes:
            pipe.send(next(waiting))
        for wanted in range(len(items)):
            while wanted not in done:
                ready: list[Any] = wait(pipes)
                for pipe in ready:
                    number, done[number] = pipe.recv()
                    if task := next(waiting, None):
                        pipe.send(task)
                    else:
                        pipes.remove(pipe)
            yield done.pop(wanted)
    except (EOFError, OSError) as error:
        raise UserError(
            "a worker process died, perhaps for lack of memory, so the work is unfinished"
        ) from error
