"""The end of a game: for a loss a note that leaves the cards in view, and for a win a fountain."""

from __future__ import annotations

import random

from supervisor import ticks_ms

from patience.buttons import DOWN, START, A, B
from patience.drawing.sheets import add_grid, empty, hide, place
from patience.games.view import body
from patience.player.progress import HELPED, OPENED
from patience.rules import WON
from patience.rules.cards import KING, card_of
from patience.ticks import since
from patience.ui.menu import Page, clock, row
from patience.ui.note import show_note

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

    def announce(self) -> None:
        if self._table.play.status != WON:
            self.stage.footer.say("No moves left", True)
        elif self.stack.animate:
            # The last moves are often made in a hurry, so a press only ends it.
            self.stack.run(_fountain(self.stage, self.stack.panel.y), lambda: True)

    def show(self) -> None:
        play = self._table.play
        progress = play.progress
        deal = f"Deal {play.session.deal}" if play.session.deal else "Own deal"
        if play.status != WON:
            self.stack.clear_panel()
            self._table.bring_back()
            places = play.rules.FOUNDATIONS
            up = play.position[places[-1] + 1] - play.position[places[0]]
            # One line, because the cards explain the loss best.
            text = f"{deal} lost, {up} up"
            text = text if len(text) <= self._table.view.note_columns else deal + " lost"
            self.stage.battery.x, self.stage.battery.y = self._table.view.battery_at
            keys = "[A] Why did I lose?  " if self._table.game.has_coach else "[START] menu  "
            show_note(self.stage, self._table.view, text)
            self.stage.footer.show_keys(keys + "[B] undo")
            return
        time = "Time " + clock(progress.seconds)
        if progress.flags & HELPED:
            verdict = "With the coach's help"
        elif progress.flags & OPENED:
            time, verdict = "", "Opened from a record"
        else:
            best = "Best time!" if progress.seconds == progress.statistics.best_seconds else ""
            verdict = row(f"Streak {progress.statistics.streak}", best)
        lines = [deal, row(f"{play.session.move_count} moves", time), verdict]
        keys = "[A] new [B] undo [START] menu"
        self.stack.panel.show("You won!", [" " + line for line in lines], keys)

    def press(self, button: int) -> None:
        play = self._table.play
        self.stage.footer.dismiss()
        if button == START:
            self._go.menu()
        elif button == B:
            self._table.undo()
            self.stack.to_table()
        elif play.status == WON:
            if button == A:
                self._go.deal(self._game, 0, play.session.strict)
        elif button == DOWN:
            self._go.pile()
        elif button == A and self._table.game.has_coach:
            self._go.review()


def _fountain(stage: Stage, bottom: int) -> Iterator[None]:
    art = stage.art
    deck = art.deck
    floor = bottom - 2 * deck.height
    middle = (stage.layout.width - deck.width) // 2
    cards = []
    for number in range(_CARDS):
        sprite = add_grid(stage.overlay, deck, art.plain, height=2)
        card = card_of(KING - number // 4, number % 4)
        sprite[1] = body(card)
        reach = random.randrange(middle // 4, middle) * (number % 2 * 2 - 1)
        rise = random.randrange(floor // 2, floor)
        cards.append((sprite, card, reach, rise))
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
