"""The main loop's one step: a press, then the screen, then the save."""

from __future__ import annotations

import gc

from supervisor import ticks_ms

from patience import GAMES, load, unload
from patience.buttons import NO_EVENT
from patience.profile import NO_GAME, Profile
from patience.storage.saver import Saver
from patience.ticks import WRAP
from patience.ui.art import empty
from patience.ui.cues import Cues
from patience.ui.keys import REPEATED, Keys
from patience.ui.power import Power
from patience.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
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
        self._next: tuple[Any, ...] = ()

    @property
    def game(self) -> int:
        """The game last on the table, or else the first."""
        return self.profile.current if self.profile.current < len(GAMES) else 0

    @property
    def session(self) -> Session | None:
        return self.profile.books[self.game].session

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
        stage = self.stage
        button = self._keys.next_press(now)
        task = self.task
        if button != NO_EVENT and self._press(button):
            stage.changed = True
            if self._next:
                self._go()
        elif task:
            for _ in task:
                break
            else:
                if self.task is task:  # it may have started another as it ended
                    self.task = None
            stage.changed = True
        if (now - self._second) & WRAP >= 1000:
            self._each_second()
        if stage.changed or stage.footer.message:
            stage.refresh(now)
        sounding = self.cues.step(now) if self.cues.playing else False
        if self.saver.pending:
            self.saver.step(now, button != NO_EVENT or sounding or self.task is not None)

    def _press(self, button: int) -> bool:
        """False if the button is only being held, and does not repeat here."""
        screen: Any = self.pages[-1] if self.pages else self.table
        if button >= REPEATED:
            button -= REPEATED
            if self.task or not screen.repeats >> button & 1:
                return False
        if self.power.wake():
            self._keys.forget()
            return True
        if self.task:
            assert self.table
            used_up = self.table.interrupt()
            self.task = None
            self.stage.clear_overlay()
            if used_up:
                return True
            screen = self.pages[-1] if self.pages else screen
        screen.press(button)
        return True

    def _each_second(self) -> None:
        self._second = (self._second + 1000) & WRAP
        if self.task:
            self.power.wake()
        if self.power.tick():
            self.saver.pause()
        if self.table and not self.pages and not self.power.dimmed:
            self.table.book.tick()
        self.saver.tick()

    def then(self, action: Callable[..., None], *details: object) -> None:
        """Act once the press is handled. Until then its page is in use, and cannot be freed."""
        self._next = (action, details)

    def _go(self) -> None:
        action, details = self._next
        self._next = ()
        action(*details)

    def make_room(self, game: int) -> None:
        """Close every page, and free all that does not belong to this game's table."""
        stage = self.stage
        if game != NO_GAME and not (self.table and game == self.profile.current):
            stage.footer.say("Laying out the cards...")
            stage.refresh(ticks_ms())
        self.task = None
        del self.pages[:]
        stage.close_panel()
        empty(stage.backdrop)
        unload("ui.pages.")
        if self.table and game != self.profile.current:
            self.table.dismiss_coach()
            self.table = None
            stage.show_table(None)
            unload("ui.tables.")
        if game != self.profile.current and game != NO_GAME:
            self.profile.current = NO_GAME
            self.saver.shelve()
            for other in GAMES:
                if other != GAMES[game]:
                    unload("rules." + other)
        gc.collect()

    def begin(self, session: Session) -> None:
        """Give up the game in progress of this kind, and go to the new one's table."""
        game = GAMES.index(session.rules.NAME)
        self.make_room(game)
        self.profile.books[game].begin(session)
        self.saver.touch()
        self._enter(game)

    def resume(self, game: int) -> None:
        """Go to the table of a game in progress."""
        self.make_room(game)
        if self.saver.unpack(game):
            self._enter(game)
        else:
            self.open("title")
            self.open("trouble", "unreadable")

    def _enter(self, game: int) -> None:
        if game != self.profile.current:
            self.profile.current = game
            self.saver.touch()
        if not self.table:
            self.table = load("ui.tables." + GAMES[game]).Controls(self)
        assert self.table
        self.table.enter(self.profile.books[game])

    def show_title(self) -> None:
        self.make_room(NO_GAME)
        self.open("title")

    def open(self, name: str, *details: object) -> None:
        """Open one of ui/pages over whatever is showing."""
        self.task = None
        if self.table:
            self.table.view.unmark()
            if self.pages:
                self.table.dismiss_coach()
        self.stage.close_panel()  # compiling needs its memory
        page = load("ui.pages." + name).Page
        self.stage.open_panel()
        self.pages.append(page(self, *details))
        self.pages[-1].show()
        if len(self.pages) > 1:
            unload("ui.pages.")  # each page keeps its own code for as long as it is open

    def back(self) -> None:
        """Close the top page."""
        if len(self.pages) > 1:
            self.pages.pop()
            self.pages[-1].show()
        elif self.table:
            self.then(self.resume, self.game)

    def back_to_table(self) -> None:
        self.resume(self.profile.current)

    def close(self) -> None:
        """Save now, wherever that is possible."""
        self.saver.flush()
