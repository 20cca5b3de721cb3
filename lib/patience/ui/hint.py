"""The coach at the table: thinking, showing a hint, and playing on while the player watches."""

from __future__ import annotations

import gc

from supervisor import ticks_ms

from patience.drawing.sheets import empty
from patience.games.advice import advise
from patience.rules import PLAYING
from patience.rules.cards import rank_name, suit
from patience.rules.piles import top
from patience.ticks import since
from patience.ui.motion import Option
from patience.ui.note import show_note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from patience.games.advice import Advice, Coach
    from patience.ui.places import Places
    from patience.ui.stack import Stack
    from patience.ui.table import Table

_WATCH_MS = 700  # how long a watched move is shown before it is made
_DOT_MS = 250


class Adviser:
    def __init__(self, stack: Stack, table: Table, go: Places) -> None:
        self._stack = stack
        self._table = table
        self._go = go
        self._coach: Coach | None = None

    def start(self, watch: bool, warn: bool) -> None:
        self._say_thinking(0)
        self._stack.run(self._run(watch, warn), self._stopped)

    def _stopped(self) -> bool:
        self._table.land()
        if not self._stack.pages:
            self._table.rest()
            self._table.just_cancelled = True
        return True

    def _run(self, watch: bool, warn: bool) -> Iterator[None]:
        table = self._table
        play = table.play
        yield  # let "Thinking" be drawn before the coach is loaded
        while play.status == PLAYING:
            try:
                advice = yield from self._think()
            except MemoryError:
                print("The coach ran out of memory")
                self._go.dismiss_coach()
                table.rest()
                table.refuse("No memory for a hint")
                return
            play.accept_help()
            if advice.undo and warn:
                self._go.hopeless(advice.undo, watch)
                return
            self._show(advice, watch)
            if not watch:
                return
            start = ticks_ms()
            while since(ticks_ms(), start) < _WATCH_MS:
                yield
            empty(self._stack.stage.overlay)
            yield from table.launch(play.ending or [advice.move]) or ()

    def _think(self) -> Generator[None, None, Advice]:
        play = self._table.play
        self._coach = self._coach or self._table.game.coach()
        gc.collect()
        thinking = advise(self._coach, play.position, play.session.moves())
        start = ticks_ms()
        shown = -1
        while True:
            try:
                next(thinking)
            except StopIteration as end:
                advice: Advice = end.value
                return advice
            dots = since(ticks_ms(), start) // _DOT_MS % 4
            if dots != shown:
                shown = dots
                self._say_thinking(dots)
            yield

    def _say_thinking(self, dots: int) -> None:
        text = "Thinking" + "." * dots + " " * (4 - dots) + "any key stops"
        self._stack.stage.footer.show_keys(text)

    def _show(self, advice: Advice, watch: bool) -> None:
        table = self._table
        play = table.play
        option = Option(play.rules, play.position, advice.move)
        words = "Deal"
        if option.card:
            under = top(play.position, option.target)
            words = " onto " + _name(under) if under else " to a gap"
            words = _name(option.card) + (words if option.target < play.rules.PILES else " goes up")
        keys = "Watching: " + words if watch else "[A] " + words + "  [B] no"
        table.offer([advice.move], keys, suggested=True)
        show_note(self._stack.stage, self._stack.stage.overlay, table.view, advice.reason)


def _name(card: int) -> str:
    return rank_name(card) + "{|}~"[suit(card)]
