"""The cards that leap after a win."""

from __future__ import annotations

import random

from patience.drawing.sheets import add_grid, empty, hide, place
from patience.drawing.view import body
from patience.host import since
from patience.rules.cards import KING, card_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.ui.shell import Shell


_CARDS = 12
_FLIGHT_MS = 1300
_GAP_MS = 110
_ROUNDS = 2


def fountain(shell: Shell, bottom: int) -> Iterator[None]:
    stage = shell.stage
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
    start = shell.now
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
        now = since(shell.now, start)
    empty(stage.overlay)
