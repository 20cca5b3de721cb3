"""The coach at the table: thinking, and showing a hint."""

from __future__ import annotations

from supervisor import ticks_ms

from patience.games.advice import advise
from patience.ticks import since
from patience.ui.coaching.thinker import Thinker
from patience.ui.motion import Option
from patience.ui.note import describe, show_note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from patience.games.advice import Advice
    from patience.ui.places import Places
    from patience.ui.stack import Stack
    from patience.ui.table import Table

_DOT_MS = 250


class Adviser:
    def __init__(self, stack: Stack, table: Table, go: Places, warn: bool) -> None:
        """With `warn`, a hopeless game gets the way back in place of a move."""
        self._stack = stack
        self._table = table
        self._go = go
        self._warn = warn
        self.thinker = Thinker(stack.stage, table)
        self.advice: Advice | None = None

    def hint(self) -> None:
        self._stack.run(self._hint(), self._stopped)
        self._stack.work()  # so that it says at once that it is thinking

    def _stopped(self) -> bool:
        self.thinker.end()
        self._table.rest()
        self._table.just_cancelled = True
        return True

    def _hint(self) -> Iterator[None]:
        yield from self.think(" any key stops", False)
        if advice := self.advice:
            play = self._table.play
            option = Option(play.rules, play.position, advice.move)
            self.show("[A] " + describe(option, play.position, play.rules.PILES) + "  [B] no")

    def think(self, keys: str, watching: bool) -> Iterator[None]:
        """It leaves `advice`, or else None and the reason for that on the screen."""
        table = self._table
        footer = self._stack.stage.footer
        self.advice = None
        lines = ["Thinking" + "." * dots + " " * (3 - dots) + keys for dots in range(4)]
        footer.show_keys(lines[0])
        yield  # so that this is drawn before the coach is loaded
        start = ticks_ms()
        for cramped in (table.cramped, True):
            table.cramped = cramped
            try:
                self.thinker.begin(self._consult)
                while self.thinker.step():
                    footer.show_keys(lines[since(ticks_ms(), start) // _DOT_MS % 4])
                    yield
            except MemoryError:
                pass
            self.thinker.end()
            if self.advice:
                table.play.accept_help()
                if self.advice.undo and self._warn:
                    self._go.hopeless(self.advice.undo, watching)
                    self.advice = None
                return
        print("The coach ran out of memory")
        self._stack.to_table()
        table.refuse("No memory for a hint")

    def _consult(self) -> Generator[None, None, None]:
        play = self._table.play
        coach = self._table.game.coach()
        for name, value in self._table.plans.items():
            setattr(coach, name, value)
        self.advice = yield from advise(
            coach, play.position, play.session.moves(), play.session.undone()
        )
        self._table.plans = dict(coach.__dict__)

    def show(self, keys: str) -> None:
        advice = self.advice
        assert advice
        self._table.offer([advice.move], keys, suggested=True)
        show_note(self._stack.stage, self._table.view, advice.reason, advice.marks)
