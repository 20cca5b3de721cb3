"""Runs a search a step at a time. In a cramped heap it first makes room, by freeing the view.

These are plain methods because a generator's frame would keep a finished search in memory.
"""

from __future__ import annotations

import gc

from patience import unload
from patience.ui.stack import has_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from patience.drawing.stage import Stage
    from patience.ui.table import Table

_ROOM = 44_000  # for a coach, its search, and the gaps between them


class Thinker:
    def __init__(self, stage: Stage, table: Table) -> None:
        self._stage = stage
        self._table = table
        self._search: Generator[None, None, None] | None = None

    def begin(self, load: Callable[[], Generator[None, None, None]]) -> None:
        table = self._table
        gc.collect()
        # With plans, the coach has been loaded before, and may be still.
        table.cramped = table.cramped or not (table.plans or has_room(_ROOM))
        if table.cramped:
            self._stage.frozen = True  # so the screen goes on showing the table
            table.put_away()
        self._search = load()

    def step(self) -> bool:
        """False once the search is over."""
        for _ in self._search or ():
            return True
        return False

    def end(self) -> None:
        self._search = None
        if self._stage.frozen:
            self._stage.frozen = False
            unload("patience.games." + self._table.play.rules.NAME + ".coach")
            self._table.bring_back()
