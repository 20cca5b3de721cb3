"""Takes the player from screen to screen. It loads each when it is needed, and frees it after."""

from __future__ import annotations

import gc
import random

from supervisor import ticks_ms

from patience import GAMES, unload
from patience.games import entry
from patience.games.deals import CHALLENGES, deal_at, pick
from patience.player.book import CHALLENGE_AT
from patience.player.play import Play
from patience.player.progress import CHALLENGE, FINISHED, HELPED, UNDONE, Changes, Progress
from patience.player.settings import DEFAULTS, FLAGS, GRADE, WARNS
from patience.rules import PLAYING
from patience.rules.cards import LAST_DEAL
from patience.session import Session
from patience.ui.stack import PAGE_ROOM, has_room
from patience.ui.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patience.games.advice import Review
    from patience.player.player import Player
    from patience.storage.saver import Saver
    from patience.ui.coaching.lookout import Lookout
    from patience.ui.cues import Cues
    from patience.ui.stack import Stack


class Navigation:
    """The `Places` that screens are handed."""

    def __init__(self, stack: Stack, player: Player, saver: Saver, cues: Cues) -> None:
        self._stack = stack
        self._player = player
        self._saver = saver
        self._cues = cues
        self._table: Table | None = None
        self._coached = False  # the coach may be loaded
        self._lookout: Lookout | None = None
        self._cold = False  # the menu is not loaded
        self._was_seated = False  # before the lesson

    def start(self, resume: bool) -> None:
        if resume and self._player.play:
            self._resume(self._player.game)
        else:
            self._title()
        self._stack.go_on()
        if self._saver.lent:
            self.drive()
        if self._saver.trouble:
            self._trouble(self._saver.trouble)

    def _trouble(self, kind: str) -> None:
        from patience.ui.pages.trouble import Trouble

        self._stack.open(Trouble(self._stack, self._saver, kind))

    @property
    def can_lend(self) -> bool:
        return self._saver.can_lend

    def drive(self) -> None:
        from patience.ui.pages.drive import DrivePage

        self._stack.open(DrivePage(self._stack, self._saver))

    def weigh(self, flags: int, action: Callable[[], None]) -> None:
        assert self._table
        medal = self._table.play.medal_after(flags)
        if medal < 0:
            action()
        else:
            self.make_room()
            from patience.ui.pages.stake import ask

            ask(self._stack, medal, action)

    def _weigh_then(self, flags: int, action: Callable[[], None]) -> None:
        self.weigh(flags, lambda: self._stack.then(action))

    def _clear_table(self) -> None:
        self._dismiss_coach()
        self._table = self._stack.table = None
        self._stack.stage.clear_table()
        unload("patience.games." + GAMES[self._player.game] + ".view")

    def title(self) -> None:
        self._stack.then(self._title)

    def resume(self, game: int) -> None:
        self._stack.then(lambda: self._resume(game))

    def deal(self, game: int, number: int, strict: bool) -> None:
        self._stack.then(lambda: self._deal(game, number, strict))

    def challenge(self, game: int, challenge: int) -> None:
        self.deal(game, deal_at(GAMES[game], CHALLENGES, challenge), True)

    def show_won(self) -> None:
        self._weigh_then(HELPED, self._show_won)

    def coach(self, watch: bool, warn: bool = True) -> None:
        assert self._table
        flags = self._table.play.coach_playing if watch else HELPED
        self._weigh_then(flags, lambda: self._coach(watch, warn))

    def history(self, step: int) -> None:
        assert self._table
        flags = UNDONE if self._table.play.session.made else 0
        self._weigh_then(flags, lambda: self._history(step))

    def ending(self, just_now: bool) -> None:
        self._stack.then(lambda: self._ending(just_now))

    def hopeless(self, undo: int, watch: bool) -> None:
        self._stack.then(lambda: self._hopeless(undo, watch))

    def review(self) -> None:
        self._weigh_then(HELPED, self._search)

    def lesson(self, game: int, number: int) -> None:
        self._stack.then(lambda: self._lesson(game, number))

    def leave_lesson(self) -> None:
        self._stack.then(self._leave_lesson)

    def _history(self, step: int) -> None:
        assert self._table
        self._dismiss_coach()
        self._stack.free_pages()
        self._table.bring_back()
        from patience.ui.pages.history import History

        page = History(self._stack, self._table)
        self._stack.open(page)
        page.across(step)

    def _title(self) -> None:
        self._clear_table()
        self._stack.free_pages()
        from patience.ui.pages.title import Title

        self._stack.open(Title(self._stack, self._player, self))

    def turn_to(self, game: int) -> None:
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
        self._cold = True
        self._stack.stage.repaint()

    def _resume(self, game: int) -> None:
        self.turn_to(game)
        if play := self._player.resume(game):
            self._sit_down(play)
        else:
            self._title()
            self._trouble("unreadable")

    def begin(self, session: Session) -> None:
        self.turn_to(GAMES.index(session.rules.NAME))
        self._sit_down(self._player.begin(session))
        self._stack.go_on()

    def _deal(self, game: int, number: int, strict: bool) -> None:
        player = self._player
        name = GAMES[game]
        self.turn_to(game)
        if not number and player.settings[GRADE] and entry(name).has_fair_deals:
            number = pick(name, player.settings[GRADE])
        number = number or random.randrange(1, LAST_DEAL + 1)
        self._sit_down(player.begin(Session(name, number, strict)))
        if player.progress[game].flags & CHALLENGE:
            challenge = player.progress[game].book[CHALLENGE_AT]
            self._stack.stage.footer.say(f"Challenge {challenge + 1}")
        self._introduce(game)

    def _show_won(self) -> None:
        """On a play of its own, which nothing keeps. The player's own game comes back after it."""
        table = self._table
        assert table
        own = table.play
        own.accept_help()
        self._stack.free_pages()
        progress = Progress()
        progress.flags = FINISHED
        session = Session(own.rules.NAME, own.session.deal)
        # With no automatic moves, which could turn the coach from the line that is known to win.
        self._sit_down(Play(session, progress, bytearray(len(DEFAULTS)), Changes()))
        self._coach(True, False)
        table.returns_to = own

    def _introduce(self, game: int) -> None:
        """Before a player's first game of its kind."""
        flags = self._player.settings[FLAGS]
        if flags >> game & 1:
            return
        self._player.set(FLAGS, flags | 1 << game)
        self.make_room()
        if entry(GAMES[game]).has_lessons:
            from patience.ui.pages.lessons import Offer

            self._stack.open(Offer(self._stack, self, game))
        else:
            from patience.ui.pages.reader import Reader

            self._stack.open(Reader(self._stack, GAMES[game], "controls"))

    def _lesson(self, game: int, number: int) -> None:
        self._was_seated = self._table is not None
        self._clear_table()
        self._stack.free_pages()
        from patience.ui.lesson import Lesson

        self._stack.open(Lesson(self._stack, self._player, game, number, self._cues, self))

    def _leave_lesson(self) -> None:
        self._stack.close_pages()
        self._stack.stage.clear_table()
        unload("patience.games.lessons")
        self.turn_to(self._player.game)
        if self._was_seated:
            self._resume(self._player.game)
        else:
            self._title()
        if self._table:
            self._table.just_cancelled = True

    def redraw(self) -> None:
        if self._table and self._table.laid_out:
            self._table.view.redraw(self._table.play.position)

    def idle(self) -> bool:
        """Use a moment between presses. True if there is more to do."""
        table = self._table
        if self._cold:
            self._warm_up()
        elif table and self._player.settings[FLAGS] & WARNS and table.game.has_warning:
            free = table.play.medal_after(HELPED) < 0  # a warning is help, and comes unasked
            playing = not self._stack.pages and table.play.status == PLAYING
            return free and playing and self._look_out(table)
        return False

    def _look_out(self, table: Table) -> bool:
        if not self._lookout:
            if not has_room(PAGE_ROOM):
                self._dismiss_coach()
            from patience.ui.coaching.lookout import Lookout

            self._lookout = Lookout(table, self._stack.stage.footer)
            self._coached = True
        return self._lookout.step()

    def _warm_up(self) -> None:
        """So that the menu opens at once."""
        self._cold = False
        if self._table and not (self._stack.pages or self._coached or not has_room(PAGE_ROOM)):
            import patience.ui.pages.pause  # noqa: F401

            self._stack.panel.clear()
            gc.collect()

    def menu(self) -> None:
        self._lookout = None
        unload("patience.ui.coaching")
        unload("patience.ui.note")
        if not has_room(PAGE_ROOM):
            self.make_room()
        from patience.ui.pages.pause import Pause

        assert self._table
        self._stack.open(Pause(self._stack, self._player, self._saver, self._table, self))

    def pile(self) -> None:
        self.make_room()
        from patience.ui.pages.pile import Pile

        assert self._table
        self._stack.open(Pile(self._stack, self._table.play, self._table.game.shows_unseen))

    def _ending(self, just_now: bool) -> None:
        self._stack.close_pages()
        self.make_room()
        from patience.ui.pages.ending import Ending

        assert self._table
        page = Ending(self._stack, self._player.game, self._table, self)
        self._stack.open(page)
        if just_now and not self._table.returns_to:
            page.announce()

    def _coach(self, watch: bool, warn: bool) -> None:
        assert self._table
        self._stack.free_pages()
        if not has_room(PAGE_ROOM):
            self._table.put_away()
        from patience.ui.coaching.hint import Adviser

        self._table.bring_back()
        self._stack.to_table()
        self._coached = True
        adviser = Adviser(self._stack, self._table, self, warn)
        if watch:
            from patience.ui.coaching.watch import Watch

            self._stack.open(Watch(self._stack, self._table, adviser))
        else:
            adviser.hint()

    def _search(self) -> None:
        assert self._table
        self._dismiss_coach()
        self._table.put_away()
        self._stack.free_pages()
        self._table.plans = {}
        from patience.ui.coaching.search import Search

        self._coached = True
        self._stack.open(Search(self._stack, self._table, self._found))

    def _found(self, review: Review) -> None:
        self._stack.then(lambda: self._show_review(review))

    def _show_review(self, review: Review) -> None:
        assert self._table
        self._stack.close_pages()
        self._dismiss_coach()
        self._table.bring_back()
        from patience.ui.coaching.review import ReviewPage

        if review.mistakes:
            self._table.play.accept_help()
        self._stack.open(ReviewPage(self._stack, self._table, review))

    def _hopeless(self, undo: int, watch: bool) -> None:
        self._stack.close_pages()
        self.make_room()
        from patience.ui.pages.hopeless import Hopeless

        assert self._table
        self._stack.open(Hopeless(self._stack, self._table.play, self, undo, watch))

    def make_room(self) -> None:
        self._dismiss_coach()
        if self._table and not has_room(PAGE_ROOM):
            self._table.put_away()

    def _dismiss_coach(self) -> None:
        if self._coached:
            self._coached = False
            self._lookout = None
            unload("patience.ui.coaching")
            unload("patience.games." + GAMES[self._player.game] + ".coach")
            gc.collect()
