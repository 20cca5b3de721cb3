"""Takes the player from screen to screen. It loads each when it is needed, and frees it after."""

from __future__ import annotations

import gc
import random

from supervisor import ticks_ms

from patience import GAMES, unload
from patience.drawing.sheets import empty
from patience.games import entry
from patience.player.settings import TAUGHT, WINNABLE
from patience.rules.cards import LAST_DEAL
from patience.session import Session
from patience.ui.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.play import Play
    from patience.player.player import Player
    from patience.storage.saver import Saver
    from patience.ui.cues import Cues
    from patience.ui.hint import Adviser
    from patience.ui.stack import Stack


class Navigation:
    """The `Places` that screens are handed."""

    def __init__(self, stack: Stack, player: Player, saver: Saver, cues: Cues) -> None:
        self._stack = stack
        self._player = player
        self._saver = saver
        self._cues = cues
        self._table: Table | None = None
        self._adviser: Adviser | None = None
        self.cold = False  # the menu is not loaded

    def start(self, resume: bool) -> None:
        if resume and self._player.play:
            self.resume(self._player.game)
        else:
            self.title()
        if self._saver.trouble:
            self._trouble(self._saver.trouble)

    def _trouble(self, kind: str) -> None:
        from patience.ui.pages.trouble import Trouble

        self._stack.open(Trouble(self._stack, self._saver, kind))

    def _clear_table(self) -> None:
        self.dismiss_coach()
        self._table = self._stack.table = None
        empty(self._stack.stage.table)
        empty(self._stack.stage.ghost)
        self._stack.stage.art.kept = False
        self._stack.stage.repaint()
        unload("patience.games." + GAMES[self._player.game] + ".view")

    def title(self) -> None:
        self._clear_table()
        self._stack.free_pages()
        from patience.ui.pages.title import Title

        self._stack.open(Title(self._stack, self._player, self))

    def _make_room(self, game: int) -> None:
        """Free all that does not belong to this game's table."""
        stage = self._stack.stage
        if not (self._table and game == self._player.game):
            if self._stack.pages:
                stage.footer.say("Laying out the cards...")
                stage.refresh(ticks_ms())
            self._clear_table()
        self._player.turn_to(game)
        for name in GAMES:
            if name != GAMES[game]:
                unload("patience.games." + name)
        self._stack.free_pages()

    def _sit_down(self, play: Play) -> None:
        if not self._table:
            game = entry(play.rules.NAME)
            self._table = self._stack.table = Table(self._stack, game, play, self._cues, self)
        self._table.seat(play)
        self.cold = True
        self._stack.stage.repaint()

    def resume(self, game: int) -> None:
        self._make_room(game)
        if play := self._player.resume(game):
            self._sit_down(play)
        else:
            self.title()
            self._trouble("unreadable")

    def begin(self, session: Session) -> None:
        self._make_room(GAMES.index(session.rules.NAME))
        self._sit_down(self._player.begin(session))

    def deal(self, game: int, number: int, strict: bool) -> None:
        """The controls are shown before a player's first game."""
        player = self._player
        name = GAMES[game]
        self._make_room(game)
        if not number and player.settings[WINNABLE] and entry(name).has_winnable_list:
            from patience.games.winnable import pick

            number = pick(name)
            unload("patience.games.winnable")
        number = number or random.randrange(1, LAST_DEAL + 1)
        self._sit_down(player.begin(Session(name, number, strict)))
        if not player.settings[TAUGHT] >> game & 1:
            from patience.ui.pages.reader import Reader

            player.set(TAUGHT, player.settings[TAUGHT] | 1 << game)
            self._stack.open(Reader(self._stack, name, "controls"))

    def redraw(self) -> None:
        if self._table:
            self._table.view.redraw(self._table.play.position)

    def warm_up(self) -> None:
        """Use an idle moment, so that the menu opens at once."""
        self.cold = False
        if self._table and not (self._stack.pages or self._adviser):
            import patience.ui.pages.pause  # noqa: F401

            self._stack.panel.clear()
            gc.collect()

    def menu(self) -> None:
        from patience.ui.pages.pause import Pause

        assert self._table
        self._stack.open(Pause(self._stack, self._player, self._saver, self._table, self))

    def pile(self) -> None:
        self.dismiss_coach()
        from patience.ui.pages.pile import Pile

        assert self._table
        self._stack.open(Pile(self._stack, self._table.play, self._table.game.shows_unseen))

    def ending(self, just_now: bool) -> None:
        self.dismiss_coach()
        from patience.ui.pages.ending import Ending

        assert self._table
        page = Ending(self._stack, self._player.game, self._table, self)
        self._stack.open(page)
        if just_now:
            page.announce()

    def coach(self, watch: bool, warn: bool = True) -> None:
        self._stack.to_table()
        self._stack.free_pages()
        from patience.ui.hint import Adviser

        assert self._table
        self._adviser = self._adviser or Adviser(self._stack, self._table, self)
        self._adviser.start(watch, warn)

    def hopeless(self, undo: int, watch: bool) -> None:
        from patience.ui.pages.hopeless import Hopeless

        assert self._table
        self._stack.open(Hopeless(self._stack, self._table.play, self, undo, watch))

    def dismiss_coach(self) -> None:
        if self._adviser:
            self._adviser = None
            unload("patience.ui.hint")
            unload("patience.games." + GAMES[self._player.game] + ".coach")
