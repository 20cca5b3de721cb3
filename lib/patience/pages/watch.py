"""The coach plays on while the player watches, pauses and steps."""

from __future__ import annotations

from patience.buttons import RIGHT, A
from patience.host import since
from patience.pages.hints import give_up, known_step, show_step, warn_if_hopeless
from patience.rules import NO_MOVE, PLAYING
from patience.ui.note import show_note
from patience.ui.scene import PAUSED, UNWARNED, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.scenes.table import GameTable
    from patience.ui.scene import Task

_READING_MS = 900  # before a move is made
_WAIT_MS = 5


class Watch(Screen):
    def __init__(self, table: GameTable, how: int) -> None:
        self._table = table
        self._how = how

    def show(self) -> None:
        self._table.run(self._play(False), self._table.land)

    def press(self, button: int) -> None:
        table = self._table
        if button == A or button == RIGHT:
            self._how = self._how | PAUSED if button == RIGHT else self._how ^ PAUSED
            table.run(self._play(button == RIGHT and bool(table.options)), table.land)
        else:
            table.shell.go("table", "cancelled")

    def _play(self, at_once: bool) -> Task:
        """With `at_once`, the move that is showing is made though the game is paused."""
        table = self._table
        play = table.play
        paused = self._how & PAUSED
        while play.status == PLAYING:
            step = known_step(play)
            if not step:
                table.shell.go("think", "watch", self._how)
                return
            if step[0] == NO_MOVE:
                give_up(table, step)
                return
            if not self._how & UNWARNED and warn_if_hopeless(table, step, True):
                return
            keys = "[A] play  [>] step  [B] stop" if paused else "Watching [A] pause [B] stop"
            show_step(table, step, keys)
            yield None
            start = table.shell.now
            while not paused and since(table.shell.now, start) < _READING_MS:
                yield _WAIT_MS
            if paused and not at_once:
                return
            at_once = False
            yield from table.launch(play.ending or [step[0]], True) or ()
            if play.status == PLAYING:
                show_note(table.stage, table.view, step[1])  # until the next is found
