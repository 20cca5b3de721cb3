"""The main loop's one step: a press, then the screen, then the save."""

from __future__ import annotations

import gc

from supervisor import ticks_ms

from patience import GAMES, load, unload
from patience.buttons import NO_EVENT
from patience.profile import Profile
from patience.storage.saver import Saver
from patience.ticks import since
from patience.ui.cues import Cues
from patience.ui.keys import Keys
from patience.ui.power import Power
from patience.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from patience.boards import Device
    from patience.session import Session
    from patience.storage.store import Store
    from patience.ui.controls import BaseControls


class App:
    def __init__(self, device: Device, store: Store | None) -> None:
        self.stage = Stage(device)
        self.saver = Saver(store, self.stage.footer)
        self.profile: Profile = self.saver.profile
        self.cues = Cues(device, self.profile)
        self.power = Power(device, self.profile, self.stage)
        self.table: BaseControls | None = None
        self.pages: list[Any] = []  # open over the table, the last on top
        self.task: Iterator[None] | None = None  # an animation or the coach; a press ends it
        self.animate = True
        self._keys = Keys(device)
        self._second = ticks_ms()

    @property
    def session(self) -> Session | None:
        return self.table.session if self.table else None

    @property
    def busy(self) -> bool:
        return self.task is not None or self.saver.pending

    def start(self, resume: bool) -> None:
        self.stage.art.set_deck(self.profile.four_colours)
        if resume and self.profile.current < len(GAMES):
            self.resume(self.profile.current)
        else:
            self.open("title")
        if self.saver.trouble:
            self.open("trouble", self.saver.trouble)

    def step(self) -> None:
        now = ticks_ms()
        screen = self.pages[-1] if self.pages else self.table
        assert screen
        button = self._keys.next_press(now, screen.repeats)
        if button != NO_EVENT:
            self.stage.changed = True
            if self.power.wake():
                self._keys.forget()
            elif not (self.task and self._interrupt()):
                (self.pages[-1] if self.pages else screen).press(button)
        elif self.task:
            task = self.task
            for _ in task:
                break
            else:
                if self.task is task:  # it may have started another as it ended
                    self.task = None
            self.stage.changed = True
        if since(now, self._second) >= 1000:
            self._each_second()
        self.stage.refresh(now)
        sounding = self.cues.step(now)
        if self.saver.pending:
            self.saver.step(now, button != NO_EVENT or sounding or self.task is not None)

    def _interrupt(self) -> bool:
        """End the task. True if the press did nothing else."""
        assert self.table
        used_up = self.table.interrupt()
        self.task = None
        self.stage.clear_overlay()
        return used_up

    def _each_second(self) -> None:
        self._second += 1000
        self._second &= (1 << 29) - 1
        if self.task:
            self.power.wake()
        if self.power.tick():
            self.saver.pause()
        if self.table and not self.pages and not self.power.dimmed:
            self.table.book.tick()
        self.saver.tick()

    def begin(self, session: Session) -> None:
        """Give up the game in progress of this kind, and go to the new one's table."""
        game = GAMES.index(session.rules.NAME)
        self.profile.books[game].begin(session)
        self.saver.touch()
        self.resume(game)

    def resume(self, game: int) -> None:
        """Go to the table of a game in progress."""
        self.task = None
        del self.pages[:]
        self.stage.close_panel()
        unload("ui.pages.")
        if game != self.profile.current:
            self.profile.current = game
            self.saver.touch()
        if self.table and self.table.session.rules.NAME != GAMES[game]:
            self.table = None
            self.stage.show_table(None)
            unload("ui.tables.")
            unload("coach")
            self.saver.shelve()
        gc.collect()
        if not self.saver.unpack(game):
            self.open("title")
            self.open("trouble", "unreadable")
            return
        if not self.table:
            self.table = load("ui.tables." + GAMES[game]).Controls(self)
        assert self.table
        self.table.enter(self.profile.books[game])

    def open(self, name: str, *details: object) -> None:
        """Open one of ui/pages over whatever is showing."""
        self.task = None
        if self.table:
            self.table.view.unmark()
        self.stage.open_panel()
        self.pages.append(load("ui.pages." + name).Page(self, *details))
        self.pages[-1].show()
        if len(self.pages) > 1:
            unload("ui.pages." + name)  # the page itself keeps its code for as long as it is open

    def back(self) -> None:
        """Close the top page."""
        if len(self.pages) > 1:
            self.pages.pop()
            self.pages[-1].show()
        elif self.table:
            self.back_to_table()

    def back_to_table(self) -> None:
        self.resume(self.profile.current)

    def close(self) -> None:
        """Save now, wherever that is possible."""
        self.saver.flush()
