"""Where a move takes its cards, found by trying it on a copy of the position; and their flight."""

from __future__ import annotations

from patience.drawing.sheets import add_grid, empty, paint
from patience.games.view import body
from patience.host import since
from patience.rules import source_of
from patience.rules.piles import height

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.games.view import View
    from patience.rules.interface import Rules
    from patience.ui.shell import Shell

_FLIGHT_MS = 140
_HURRIED_MS = 70  # for each of many cards


def _play_traced(rules: Rules, position: bytearray, move: int) -> list[tuple[int, int]]:
    """Make a move. Returns each pile that grew, with the first card that it got."""
    before = position[: position[0]]
    rules.play(position, move)
    grown = []
    for pile in range(len(before) - 1):
        landed = position[pile] + before[pile + 1] - before[pile]
        if landed < position[pile + 1]:
            grown.append((pile, position[landed]))
    return grown


class Option:
    """A move that takes `count` cards, headed by `card`. Those of a deal are unseen, so it is 0."""

    def __init__(self, rules: Rules, position: bytearray, move: int) -> None:
        after = bytearray(position)
        grown = _play_traced(rules, after, move)
        self.move = move
        self.source = source_of(move)
        self.count = height(position, self.source) - height(after, self.source)
        self.target = grown[0][0]
        self.card = grown[0][1] if len(grown) == 1 else 0


def travel(
    shell: Shell, view: View, rules: Rules, position: bytearray, moves: list[int]
) -> Iterator[None]:
    """The game is already ahead, so this replays its moves from the `position` before them."""
    stage = shell.stage
    view.unmark()
    sprite = add_grid(stage.overlay, stage.art.deck, stage.art.plain, height=2)
    for move in moves:
        x = view.xs[source_of(move)]
        y = view.ys[source_of(move)]
        grown = _play_traced(rules, position, move)
        lasts = _HURRIED_MS if len(moves) + len(grown) > 6 else _FLIGHT_MS
        waiting = [pile for pile, _ in grown]
        view.draw(position, waiting)
        while grown:
            pile, card = grown.pop()
            paint(sprite, (card, body(card)))
            start = shell.host.now()
            gone = 0
            while gone < lasts:
                sprite.x = x + (view.xs[pile] - x) * gone // lasts
                sprite.y = y + (view.landing_y(pile) - y) * gone // lasts
                yield
                gone = since(shell.host.now(), start)
            waiting.pop()
            view.draw(position, waiting)
    empty(stage.overlay)
