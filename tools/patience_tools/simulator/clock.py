"""Simulated time, and things that happen at a set moment of it."""

import heapq
import itertools
from collections.abc import Callable


class Clock:
    def __init__(self, on_change: Callable[[int], None]) -> None:
        self._microseconds = 0
        self._on_change = on_change
        self._due: list[tuple[int, int, Callable[[], None]]] = []
        self._order = itertools.count()

    @property
    def now(self) -> int:
        """Milliseconds since the clock was made."""
        return self._microseconds // 1000

    def after(self, ms: float, action: Callable[[], None]) -> None:
        """Call `action` then, whatever the board is doing, as an interrupt would."""
        heapq.heappush(self._due, (self._microseconds + int(ms * 1000), next(self._order), action))

    def cancel_all(self) -> None:
        self._due.clear()

    def advance(self, ms: float) -> None:
        end = self._microseconds + int(ms * 1000)
        while self._due and self._due[0][0] <= end:
            self._microseconds, _, action = heapq.heappop(self._due)
            action()
        self._microseconds = max(end, self._microseconds)
        self._on_change(self.now)
