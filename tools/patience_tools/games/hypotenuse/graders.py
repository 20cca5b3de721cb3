"""The players that grade Hypotenuse's deals. None sees a face-down card."""

from functools import cache

import numpy as np

from patience.files import open_data
from patience.games.hypotenuse.coach import MOST_WORK
from patience.games.hypotenuse.coach.score import STAGES, WEIGHTS
from patience.games.hypotenuse.rules import RULES
from patience_tools.games.hypotenuse.training.play import play

DEALS = range(1, 6001)  # more are fair than are listed, which leaves gaps between the grades
GRADE_SIZE = 300
AIMS = (0, 0.5, 1)
WON = RULES.CARDS
_PLAYERS = 24
_NOISE = 8
_WORK = MOST_WORK // 20


@cache
def _exact_weights() -> np.ndarray:
    with open_data("games/hypotenuse/data/weights.bin") as file:
        flat = np.frombuffer(file.read(STAGES * WEIGHTS), np.int8)
    return flat.reshape(STAGES, WEIGHTS).astype(np.int32)


@cache
def _weights(player: int) -> np.ndarray:
    """The coach's, with errors that are this player's own."""
    errors = np.random.RandomState(player).randint(-_NOISE, _NOISE + 1, (STAGES, WEIGHTS))
    return (_exact_weights() + errors).astype(np.int32)


def is_fair(deal: int, variant: str) -> bool:
    """Asks the compiled form of the coach, which plays the same game far sooner."""
    return play(deal, True, _exact_weights(), MOST_WORK).up == WON


def results(deal: int, variant: str) -> list[int]:
    """For each player, how many cards it sent up."""
    return [play(deal, True, _weights(player), _WORK).up for player in range(_PLAYERS)]
