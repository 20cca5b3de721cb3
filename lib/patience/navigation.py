"""Which table and pages are up. It loads each when it is needed, and frees it afterwards."""

from __future__ import annotations

import gc

from supervisor import ticks_ms

from patience import GAMES, load, unload
from patience.profile import NO_GAME
from patience.ui.art import empty

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from patience.profile import Profile
    from patience.session import Session
    from patience.storage.saver import Saver
    from patience.ui.controls import BaseControls
    from patience.ui.stage import Stage


class Navigation:
    def __init__(self, stage: Stage, saver: Saver) -> None:
        self.stage = stage
        self.saver = saver
        self.profile: Profile = saver.profile
        self.table: BaseControls | None = None
        self.pages: list[Any] = []  # open over the table, the last on top
        self.task: Iterator[None] | None = None  # an animation or the coach; a press ends it
        self._next: tuple[Any, ...] = ()

    @property
    def game(self) -> int:
        """The game last on the table, or else the first."""
        return self.profile.current if self.profile.current < len(GAMES) else 0

    @property
    def session(self) -> Session | None:
        return self.profile.books[self.game].session

    def start(self, resume: bool) -> None:
        self.stage.art.set_deck(self.profile.four_colours)
        if resume and self.profile.current < len(GAMES):
            self.resume(self.profile.current)
        else:
            self.open("title")
        if self.saver.trouble:
            self.open("trouble", self.saver.trouble)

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
                    unload("games." + other)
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
        try:
            page = load("ui.pages." + name).Page
        except MemoryError:
            if not (self.table and self.table.adviser):
                raise
            self.table.dismiss_coach()
            unload("ui.pages.")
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
