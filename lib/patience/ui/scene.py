"""What every scene is: a screen, the pages open over it, and one animation or search at most."""

from __future__ import annotations

from patience.drawing.sheets import empty
from patience.ui.shell import IDLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from patience.drawing.panel import Panel
    from patience.player.play import Play
    from patience.ui.shell import Shell

    # It yields the milliseconds until it wants to go on, or None for at once.
    Task = Iterator[int | None]

SECOND_B = "[B] again takes back a move"
# How the coach is being watched.
PAUSED = 1
UNWARNED = 2  # it plays on though no win is left


class Screen:
    repeats = 0  # a bit for each button that repeats while it is held

    def show(self) -> None:
        """It has come to the top."""

    def press(self, button: int) -> None:
        pass


class Scene(Screen):
    timed: Play | None = None  # the game whose clock runs while no page is open
    just_cancelled = False  # the last press was a B that cancelled, so another may be a slip

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.stage = shell.stage
        self.player = shell.player
        self.pages: list[Screen] = []  # the last is on top
        self.task: Task | None = None
        self._stopped: Callable[[], bool] | None = None
        self._panel: Panel | None = None

    def cover(self) -> None:
        """A page is opening over it."""

    def idle(self) -> bool:
        """Use a moment between presses. True if there is more to do."""
        return False

    def repeats_now(self, button: int) -> bool:
        top = self.pages[-1] if self.pages else self
        return not self.task and top.repeats >> button & 1 > 0

    def take(self, button: int) -> None:
        """A press ends any task, and then goes to the screen on top."""
        if self.task:
            self._end_task()
            if self._stopped and self._stopped():
                return
        (self.pages[-1] if self.pages else self).press(button)

    def run(self, task: Task, stopped: Callable[[], bool] | None = None) -> None:
        """A press that ends it calls `stopped`, which says whether that is all the press does."""
        self.task = task
        self._stopped = stopped

    def work(self) -> int:
        task = self.task
        assert task
        for pause in task:
            return pause or 0
        if self.task is task:  # it may have started another as it ended
            self.task = None
        return 0 if self.task else IDLE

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
        if not self.pages:
            self.cover()
        self.pages.append(page)
        page.show()

    def back(self, cancelled: bool = False) -> None:
        """Close the top page."""
        if len(self.pages) > 1:
            self.pages.pop()
            self.just_cancelled = cancelled
            empty(self.stage.overlay)
            self.pages[-1].show()
        else:
            self.close_pages(cancelled)

    def close_pages(self, cancelled: bool = False) -> None:
        self._end_task()
        del self.pages[:]
        self.clear_panel()
        self.just_cancelled = cancelled
        self.show()

    def clear_panel(self) -> None:
        if self._panel:
            self._panel.clear()
