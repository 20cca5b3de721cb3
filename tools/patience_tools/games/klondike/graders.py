"""The players that grade Klondike's deals. They remember the stock, and see no face-down card."""

import random

from patience.games.klondike.rules import FIRST_FOUNDATION, PILES, RULES
from patience.games.klondike.steps import table_of, take
from patience.rules.piles import turn_up
from patience.session import Session
from patience_tools.coaching import coach_wins
from patience_tools.games.klondike.solver import shaken

DEALS = range(1, 1501)
GRADE_SIZE = 100
AIMS = (0, 0.35, 0.7)  # beyond that, few deals can be won at all
WON = RULES.CARDS
_PLAYERS = 5


def is_fair(deal: int, variant: str) -> bool:
    return coach_wins("klondike", deal, variant)


def _cards_up(table: bytearray, chance: random.Random) -> int:
    step = 0
    while choices := shaken(chance, table, step):
        step = choices[-1]
        take(table, step)
        if step & 15 < PILES:
            turn_up(table, step & 15)
    return table[FIRST_FOUNDATION + 4] - table[FIRST_FOUNDATION]


def results(deal: int, variant: str) -> list[int]:
    """For each player, how many cards it sent up."""
    start, chance = Session("klondike", deal, variant=variant).position, random.Random(deal)
    return [_cards_up(table_of(start), chance) for _ in range(_PLAYERS)]
