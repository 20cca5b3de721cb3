"""The end of a game, with undo and a new game each a press away, and for a win a fountain."""

from __future__ import annotations

import random

from supervisor import ticks_ms

from patience.buttons import START, A, B
from patience.drawing.sheets import add_grid, empty, hide, place
from patience.drawing.tiles import COURT_BODY
from patience.player.progress import HELPED, OPENED
from patience.rules import WON
from patience.rules.cards import KING, card_of
from patience.ticks import since
from patience.ui.menu import Page, clock, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.drawing.stage import Stage
    from patience.ui.places import Places
    from patience.ui.stack import Stack
    from patience.ui.table import Table

_CARDS = 12
_FLIGHT_MS = 1300
_GAP_MS = 110
_ROUNDS = 2


class Ending(Page):
    def __init__(self, stack: Stack, game: int, table: Table, go: Places) -> None:
        super().__init__(stack)
        self._game = game
        self._table = table
        self._go = go

    def celebrate(self) -> None:
        if self._table.play.status == WON and self.stack.animate:
            self.stack.run(_fountain(self.stage, self.stack.panel.group.y))

    def show(self) -> None:
        play = self._table.play
        progress = play.progress
        moves = f"{play.session.move_count} moves"
        lines = [row(moves, "Time " + clock(progress.seconds))]
        if play.status != WON:
            places = play.rules.FOUNDATIONS
            up = play.position[places[-1] + 1] - play.position[places[0]]
            lines = [f"{up} of {play.rules.CARDS} cards went up."]
        elif progress.flags & HELPED:
            lines.append("Won with the coach's help")
        elif progress.flags & OPENED:
            lines = [moves, "Opened from a record"]
        else:
            best = "Best time!" if progress.seconds == progress.statistics.best_seconds else ""
            lines.append(row(f"Streak {progress.statistics.streak}", best))
        heading = "You won!" if play.status == WON else "No moves left"
        # A and Select make the last moves, often in a hurry, so neither may end the game for good.
        keys = "[START] new [B] undo [A] menu"
        self.stack.panel.show(heading, [" " + line for line in lines], keys)

    def press(self, button: int) -> None:
        if button == START:
            self._go.deal(self._game, 0, self._table.play.session.strict)
        elif button == B:
            self._table.undo()
            self.stack.to_table()
        elif button == A:
            self._go.menu()
        elif self._table.play.status != WON:
            self._go.pile()


def _fountain(stage: Stage, bottom: int) -> Iterator[None]:
    art = stage.art
    floor = bottom - 2 * art.cards.height
    middle = (stage.layout.width - art.cards.width) // 2
    cards = []
    for number in range(_CARDS):
        sprite = add_grid(stage.overlay, art.cards, art.plain, height=2)
        sprite[1] = card_of(COURT_BODY, number % 4)
        reach = random.randrange(middle // 4, middle) * (number % 2 * 2 - 1)
        rise = random.randrange(floor // 2, floor)
        cards.append((sprite, card_of(KING - number // 4, number % 4), reach, rise))
    start = ticks_ms()
    now = 0
    while now < _ROUNDS * _FLIGHT_MS + _CARDS * _GAP_MS:
        age = now
        for sprite, card, reach, rise in cards:
            if 0 <= age < _ROUNDS * _FLIGHT_MS:
                time = age % _FLIGHT_MS
                lift = 4 * rise * time // _FLIGHT_MS * (_FLIGHT_MS - time) // _FLIGHT_MS
                place(sprite, card, middle + reach * time // _FLIGHT_MS, floor - lift)
            else:
                hide(sprite)
            age -= _GAP_MS
        yield
        now = since(ticks_ms(), start)
    empty(stage.overlay)
