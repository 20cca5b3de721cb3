"""The players that grade Calculation's deals. None sees a face-down card."""

from functools import cache, partial

import numpy as np

from patience.files import END, open_data
from patience.games.calculation.coach.plan import PLAN_SIZE, blank_plan
from patience.games.calculation.coach.score import LOOKUPS_SIZE, STAGES, STOCK_CARDS
from patience.rules.cards import RANK
from patience.session import Session
from patience_tools.coaching import coach_wins
from patience_tools.games.calculation.training.play import play

DEALS = range(1, 930)  # just enough, because the coach is slow
GRADE_SIZE = 300
AIMS = (0, 0.5, 1)
WON = STOCK_CARDS
_PLAYERS = 16
_NOISE = 16

is_fair = partial(coach_wins, "calculation")


@cache
def _weights(player: int) -> np.ndarray:
    """The coach's, with errors that are this player's own."""
    with open_data("games/calculation/data/strict.bin") as file:
        stages = np.frombuffer(file.read().removesuffix(END), np.int8).reshape(STAGES, -1)
    exact = stages[:, LOOKUPS_SIZE:]
    errors = np.random.RandomState(player).randint(-_NOISE, _NOISE + 1, exact.shape)
    return np.clip(exact + errors, -128, 127).astype(np.int8)


def results(deal: int, variant: str) -> list[int]:
    """For each player, how many cards it placed before the game was hopeless."""
    session = Session("calculation", deal, strict=True)
    ranks = np.frombuffer(session.cards, np.uint8)[-STOCK_CARDS:] & RANK
    path = np.zeros((STOCK_CARDS + 1, PLAN_SIZE), np.uint8)
    path[0] = list(blank_plan(session.position))
    return [play(_weights(player), ranks, True, path) for player in range(_PLAYERS)]
