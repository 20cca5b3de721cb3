"""The coach at the table: thinking, showing a hint, and playing on while the player watches."""

from __future__ import annotations

from supervisor import ticks_ms

from patience.drawing.sheets import empty
from patience.games.advice import advise
from patience.rules import PLAYING
from patience.rules.cards import rank_name, suit
from patience.rules.piles import top
from patience.ticks import since
from patience.ui.coaching.thinker import Thinker
from patience.ui.motion import Option
from patience.ui.note import show_note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from patience.games.advice import Advice
    from patience.ui.places import Places
    from patience.ui.stack import Stack
    from patience.ui.table import Table

_WATCH_MS = 700  # how long a watched move is shown before it is made
_DOT_MS = 250
_THINKING = ["Thinking" + "." * n + " " * (4 - n) + "any key stops" for n in range(4)]


class Adviser:
    def __init__(self, stack: Stack, table: Table, go: Places) -> None:
        self._stack = stack
        self._table = table
        self._go = go
        self._thinker = Thinker(stack.stage, table)
        self._advice: Advice | None = None

    def start(self, watch: bool, warn: bool) -> None:
        self._say_thinking(0)
        self._stack.run(self._run(watch, warn), self._stopped)

    def _stopped(self) -> bool:
        self._thinker.end()
        self._table.land()
        if not self._stack.pages:
            self._table.rest()
            self._table.just_cancelled = True
        return True

    def _run(self, watch: bool, warn: bool) -> Iterator[None]:
        table = self._table
        play = table.play
        while play.status == PLAYING:
            yield from self._think()
            advice = self._advice
            if not advice:
                print("The coach ran out of memory")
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

    def _consult(self) -> Generator[None, None, None]:
        play = self._table.play
        coach = self._table.game.coach()
        for name, value in self._table.plans.items():
            setattr(coach, name, value)
        self._advice = yield from advise(
            coach, play.position, play.session.moves(), play.session.undone()
        )
        self._table.plans = dict(coach.__dict__)

    def _think(self) -> Iterator[None]:
        self._advice = None
        self._say_thinking(0)
        yield  # so that this is drawn before the coach is loaded
        start = ticks_ms()
        for cramped in (self._table.cramped, True):
            self._table.cramped = cramped
            try:
                self._thinker.begin(self._consult)
                while self._thinker.step():
                    self._say_thinking(since(ticks_ms(), start) // _DOT_MS % 4)
                    yield
            except MemoryError:
                pass
            self._thinker.end()
            if self._advice:
                return

    def _say_thinking(self, dots: int) -> None:
        self._stack.stage.footer.show_keys(_THINKING[dots])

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
