"""Cards in flight. The game is already ahead; this replays its moves on a copy of the position."""

from __future__ import annotations

from supervisor import ticks_ms

from patience.rules import source_of
from patience.rules.cards import RANK
from patience.ticks import since
from patience.ui.art import add_grid, paint
from patience.ui.tiles import BODY
from patience.ui.trace import play_traced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.ui.table import Table

_FLIGHT_MS = 140
_HURRIED_MS = 70  # for each of many cards


def travel(table: Table, position: bytearray, moves: list[int]) -> Iterator[None]:
    view = table.view
    view.unmark()
    sprite = add_grid(table.app.stage.overlay, view.art.cards, view.art.plain, height=2)
    for move in moves:
        x = view.xs[source_of(move)]
        y = view.ys[source_of(move)]
        grown = play_traced(table.session.rules, position, move)
        lasts = _HURRIED_MS if len(moves) + len(grown) > 6 else _FLIGHT_MS
        waiting = [pile for pile, _ in grown]
        view.draw(position, waiting)
        while grown:
            pile, card = grown.pop()
            paint(sprite, (card, card & ~RANK | BODY))
            start = ticks_ms()
            gone = 0
            while gone < lasts:
                sprite.x = x + (view.xs[pile] - x) * gone // lasts
                sprite.y = y + (view.landing_y(pile) - y) * gone // lasts
                yield
                gone = since(ticks_ms(), start)
            waiting.pop()
            view.draw(position, waiting)
    table.app.stage.clear_overlay()
    table.land()
