"""A fountain of cards for a win."""

from __future__ import annotations

import random

from supervisor import ticks_ms

from patience.rules.cards import KING, card_of
from patience.ticks import since
from patience.ui.art import add_grid, hide, place
from patience.ui.tiles import COURT_BODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.ui.stage import Stage

_CARDS = 12
_FLIGHT_MS = 1300
_GAP_MS = 110
_ROUNDS = 2


def fountain(stage: Stage) -> Iterator[None]:
    assert stage.panel
    art = stage.art
    floor = stage.panel.group.y - 2 * art.cards[2]
    middle = (stage.width - art.cards[1]) // 2
    cards = []
    for number in range(_CARDS):
        sprite = add_grid(stage.overlay, art.cards, art.plain, height=2)
        sprite[1] = card_of(COURT_BODY, number % 4)
        reach = random.randrange(middle // 4, middle) * (number % 2 * 2 - 1)
        cards.append(
            (
                sprite,
                card_of(KING - number // 4, number % 4),
                reach,
                random.randrange(floor // 2, floor),
            )
        )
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
    stage.clear_overlay()
