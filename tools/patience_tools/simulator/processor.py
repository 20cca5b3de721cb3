"""Runs a program that never returns, a few turns of its loop at a time."""

import threading
from collections.abc import Callable

from patience_tools.simulator.chip import PowerCut


class Processor:
    """The program has a thread, but it and its caller never run at once, so runs repeat exactly."""

    def __init__(self, program: Callable[[], None]) -> None:
        self.ended = False
        self._program = program
        self._error: BaseException | None = None
        self._stopping = False
        self._enough: Callable[[], bool] = lambda: True
        self._go = threading.Semaphore(0)
        self._paused = threading.Semaphore(0)
        self._thread = threading.Thread(target=self._main, name="code.py", daemon=True)
        self._thread.start()

    def _main(self) -> None:
        try:
            self._wait_for_caller()
            self._program()
        except BaseException as error:
            self._error = error
        self.ended = True
        self._paused.release()

    def _wait_for_caller(self) -> None:
        self._go.acquire()
        if self._stopping:
            raise PowerCut

    @property
    def inside(self) -> bool:
        return threading.current_thread() is self._thread

    def end_of_turn(self) -> None:
        """Called by the program, which waits here if its caller has had enough."""
        if self._stopping:
            raise PowerCut
        if self._enough():
            self._paused.release()
            self._wait_for_caller()

    def run(self, enough: Callable[[], bool]) -> None:
        """Run at least one turn, and raise whatever ends the program."""
        if self.ended:
            return
        self._enough = enough
        self._go.release()
        self._paused.acquire()
        if self._error:
            raise self._error

    def stop(self) -> None:
        self._stopping = True
        self._go.release()
        # Bounded, so that Ctrl-C gets out of a program that never sleeps.
        self._thread.join(5)
