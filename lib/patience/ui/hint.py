"""The coach at the table: thinking, showing a hint, and playing on while the player watches."""

from __future__ import annotations

import gc

from supervisor import ticks_ms

from patience import load, unload
from patience.games.advice import advise
from patience.profile import HELPED
from patience.rules import PLAYING
from patience.rules.cards import rank_name, suit
from patience.ticks import since
from patience.ui.art import add_grid, paint
from patience.ui.colours import PANEL
from patience.ui.footer import COLUMNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from patience.ui.controls import BaseControls

_WATCH_MS = 700  # how long a watched move is shown before it is made
_DOT_MS = 250


class Adviser:
    def __init__(self, table: BaseControls) -> None:
        self._table = table
        self._coach = None
        self._running = False

    def start(self, watch: bool, warn: bool) -> None:
        self._running = True
        self._say_thinking(0)
        self._table.app.task = self._run(watch, warn)

    def stop(self) -> bool:
        """True if the coach was thinking or playing."""
        running = self._running
        self._running = False
        if running and not self._table.app.pages:
            self._table.rest()
            self._table.wary = True
        return running

    def _run(self, watch: bool, warn: bool) -> Iterator[None]:
        table = self._table
        app = table.app
        yield  # let "Thinking" be drawn before the coach is compiled
        while table.status == PLAYING:
            advice = yield from self._think()
            if not advice:
                table.rest()
                table.refuse("No memory for a hint")
                break
            move, reason, undo = advice
            if not table.book.flags & HELPED:
                table.book.flags |= HELPED
                app.saver.touch()
            if undo and warn:
                app.open("hopeless", undo, watch)
                break
            self._show(move, reason, watch)
            if not watch:
                break
            start = ticks_ms()
            while since(ticks_ms(), start) < _WATCH_MS:
                yield
            app.stage.clear_overlay()
            watching = app.task
            table.make(table.ending or [move])
            if app.task and app.task is not watching:
                flight = app.task
                app.task = watching
                yield from flight
        self._running = False

    def _think(self) -> Generator[None, None, tuple[int, str, int] | None]:
        """If the heap has no gap that the coach needs, loading it anew rearranges the heap."""
        table = self._table
        start = ticks_ms()
        shown = -1
        for _ in range(2):
            try:
                coach = self._coach = (
                    self._coach or load("games." + table.session.rules.NAME + ".coach").Coach()
                )
                gc.collect()
                thinking = advise(coach, table.session.position, table.session.moves())
                while True:
                    try:
                        next(thinking)
                    except StopIteration as end:
                        return end.value.move, end.value.reason, end.value.undo
                    dots = since(ticks_ms(), start) // _DOT_MS % 4
                    if dots != shown:
                        shown = dots
                        self._say_thinking(dots)
                    yield
            except MemoryError:
                print("The coach ran out of memory")
            coach = self._coach = None
            unload("games." + table.session.rules.NAME + ".coach")
            yield
        return None

    def _say_thinking(self, dots: int) -> None:
        self._table.footer.show_keys("Thinking" + "." * dots + " " * (4 - dots) + "any key stops")

    def _show(self, move: int, reason: str, watch: bool) -> None:
        table = self._table
        table.offer([move], reason, True)
        _, _, _, card, target = table.options[0]
        words = "Deal"
        if card:
            words = rank_name(card) + "{|}~"[suit(card)]
            words += f" to pile {target + 1}" if target < table.piles else " goes up"
        stage = table.app.stage
        footer = stage.footer
        keys = footer.tiles("Watching" if watch else "[A] plays it")
        tiles = footer.tiles(words + " " * COLUMNS)
        tiles[-len(keys) :] = keys
        _, _, height = stage.art.font
        y = footer.y - height
        stage.art.add_block(stage.overlay, PANEL, 0, y, stage.width, height)
        line = add_grid(stage.overlay, stage.art.font, footer.bright, footer.x, y, COLUMNS)
        paint(line, tiles)
