"""The screens that are open, and the one animation or search that is running."""

from __future__ import annotations

import gc

from patience import unload
from patience.drawing.sheets import empty

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from patience.drawing.panel import Panel
    from patience.drawing.stage import Stage

PAGE_ROOM = 26_000
_COMPILING = 20_000


def has_room(size: int) -> bool:
    """Whether the heap has that much free, and for source files room to compile them too."""
    size += _COMPILING if __file__.endswith(".py") else 0
    if gc.mem_free() < size:  # type: ignore[attr-defined]
        gc.collect()
    return bool(gc.mem_free() >= size)  # type: ignore[attr-defined]


class Screen:
    passing = True  # its module is freed with it
    repeats = 0  # a bit for each button that repeats while it is held
    just_cancelled = False  # the last press was a B that cancelled, so another may be a slip

    def show(self) -> None:
        """It has come to the top."""
        raise NotImplementedError

    def cover(self) -> None:
        """A page is opening over it."""

    def press(self, button: int) -> None:
        raise NotImplementedError


class Stack:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.table: Screen | None = None
        self.pages: list[Screen] = []  # open over the table, the last on top
        self.task: Iterator[None] | None = None
        self.animate = True
        self._stopped: Callable[[], bool] | None = None
        self.next: Callable[[], None] | None = None
        self._panel: Panel | None = None

    def _top(self) -> Screen:
        screen = self.pages[-1] if self.pages else self.table
        assert screen
        return screen

    def repeats(self, button: int) -> bool:
        return not self.task and self._top().repeats >> button & 1 > 0

    def press(self, button: int) -> None:
        used_up = False
        if self.task:
            self._end_task()
            used_up = self._stopped is not None and self._stopped()
        if not used_up:
            self._top().press(button)

    def then(self, action: Callable[[], None]) -> None:
        """Act once the press or task is over. Until then, what it uses cannot be freed."""
        self.next = action

    def go_on(self) -> None:
        while action := self.next:
            self.next = None
            action()

    def run(self, task: Iterator[None], stopped: Callable[[], bool] | None = None) -> None:
        """Any press ends a task and calls `stopped`, which says whether that is all it does."""
        self.task = task
        self._stopped = stopped

    def work(self) -> None:
        task = self.task
        assert task
        for _ in task:
            return
        if self.task is task:  # it may have started another as it ended
            self.task = self._stopped = None

    def _end_task(self) -> None:
        self.task = None
        empty(self.stage.overlay)

    @property
    def panel(self) -> Panel:
        if not self._panel:
            from patience.drawing.panel import Panel

            self._panel = Panel(self.stage)
        return self._panel

    def open(self, page: Screen) -> None:
        self._end_task()
        if self.table and not self.pages:
            self.table.cover()
        self.pages.append(page)
        page.show()
        if page.passing:
            unload(type(page).__module__)  # the page keeps its own code for as long as it is open

    def back(self, cancelled: bool = False) -> None:
        """Close the top page."""
        if len(self.pages) > 1:
            self.pages.pop()
            if self.table:
                self.table.just_cancelled = cancelled
            empty(self.stage.overlay)
            self.pages[-1].show()
        else:
            self.to_table(cancelled)

    def close_pages(self) -> None:
        self._end_task()
        del self.pages[:]
        self._stopped = None
        self.clear_panel()

    def clear_panel(self) -> None:
        if self._panel:
            self._panel.clear()

    def free_pages(self) -> None:
        """Until this is called, the menu stays loaded, so that it opens at once."""
        self.close_pages()
        self.free_panel()

    def free_panel(self) -> None:
        self.clear_panel()
        self._panel = None
        for package in ("ui.pages", "ui.note", "ui.menu", "drawing.panel"):
            unload("patience." + package)
        unload("patience.player.standing")
        gc.collect()

    def to_table(self, cancelled: bool = False) -> None:
        if self.table:
            self.close_pages()
            self.table.just_cancelled = cancelled
            self.table.show()
