"""The coach plays on while the player watches, pauses and steps."""

from __future__ import annotations

from supervisor import ticks_ms

from patience.buttons import RIGHT, A
from patience.rules import PLAYING
from patience.ticks import since
from patience.ui.note import show_note
from patience.ui.stack import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.ui.coaching.hint import Adviser
    from patience.ui.stack import Stack
    from patience.ui.table import Table

_READING_MS = 900  # before a move is made; its reason then stays until the next is found


class Watch(Screen):
    def __init__(self, stack: Stack, table: Table, adviser: Adviser) -> None:
        self._stack = stack
        self._table = table
        self._adviser = adviser
        self._paused = False
        self._reason = ""  # of the last move made

    def show(self) -> None:
        self._stack.run(self._play(False), self._interrupted)

    def _interrupted(self) -> bool:
        self._adviser.thinker.end()
        return self._table.land()

    def press(self, button: int) -> None:
        if button == A or button == RIGHT:
            self._paused = button == RIGHT or not self._paused
            self._stack.run(self._play(button == RIGHT), self._interrupted)
        else:
            self._stack.to_table(True)

    def _play(self, step: bool) -> Iterator[None]:
        """With `step`, a move that is showing is made at once."""
        table = self._table
        play = table.play
        adviser = self._adviser
        while play.status == PLAYING:
            if not table.options:
                step = False
                show_note(self._stack.stage, table.view, self._reason)
                yield from adviser.think("" if self._paused else " [A] pause", True)
            if not (advice := adviser.advice):
                return
            adviser.show(
                "[A] play  [>] step  [B] stop" if self._paused else "Watching [A] pause [B] stop"
            )
            start = ticks_ms()
            while not self._paused and since(ticks_ms(), start) < _READING_MS:
                yield
            if self._paused and not step:
                return
            self._reason = advice.reason
            yield from table.launch(play.ending or [advice.move], True) or ()
