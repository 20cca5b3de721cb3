"""A move as the screen shows it: before it is made, and in flight."""

from __future__ import annotations

from patience.drawing.sheets import add_grid, empty, paint
from patience.drawing.view import body
from patience.host import since
from patience.rules.cards import FACE_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.drawing.view import View
    from patience.rules.interface import Rules
    from patience.ui.shell import Shell

_FLIGHT_MS = 140
_HURRIED_MS = 70  # for each of many cards


class Option:
    """A move that takes `count` cards, headed by `card`. That is 0 if it has yet to be turned."""

    def __init__(self, rules: Rules, position: bytearray, move: int) -> None:
        self.move = move
        self.source, self.target, self.count = rules.flights(position, move)[0]
        card = position[position[self.source + 1] - self.count] if self.count else 0
        self.card = card if card < FACE_DOWN else 0


def travel(
    shell: Shell, view: View, rules: Rules, position: bytearray, moves: list[int]
) -> Iterator[None]:
    """The game is already ahead, so this replays its moves from the `position` before them."""
    stage = shell.stage
    view.unmark()
    empty(stage.overlay)  # of any words
    sprite = add_grid(stage.overlay, stage.art.deck, stage.art.plain, height=2)
    for move in moves:
        flights = rules.flights(position, move)
        x, y = view.xs[flights[0][0]], view.ys[flights[0][0]]
        rules.play(position, move)
        lasts = _HURRIED_MS if len(moves) + len(flights) > 6 else _FLIGHT_MS
        waiting = [pile for _, pile, _ in flights]
        view.draw(position, waiting)
        for _, pile, count in flights:
            # Of a run the first card flies, and of a draw the last.
            card = position[position[pile + 1] - (count if pile < rules.PILES else 1)]
            paint(sprite, (card, body(card)) if count else ())
            start = shell.host.now()
            gone = 0
            while count and gone < lasts:
                sprite.x = x + (view.xs[pile] - x) * gone // lasts
                sprite.y = y + (view.landing_y(pile) - y) * gone // lasts
                yield
                gone = since(shell.host.now(), start)
            waiting.pop(0)
            view.draw(position, waiting)
    empty(stage.overlay)
