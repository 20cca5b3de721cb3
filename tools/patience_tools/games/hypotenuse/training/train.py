"""Trains the Hypotenuse coach's weights by self-play.

The coach plays, and TD(lambda) fits the score of each table that it aimed at to the log-odds of
the win. One process and plain arithmetic make every run give the same bytes.
"""

from patience_tools.errors import exit_code, quit_at_ctrl_c

if __name__ == "__main__":
    quit_at_ctrl_c()  # before the slow imports

import argparse
import sys
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from tqdm import trange

from patience.files import END
from patience.games.hypotenuse.coach import score
from patience.games.hypotenuse.coach.score import BIAS, BIAS_STEP, SCALE, STAGES, WEIGHTS
from patience.games.hypotenuse.tableau import CARDS
from patience.rules.cards import LAST_DEAL
from patience_tools.outfile import check_writable, write_file
from patience_tools.paths import DEVICE_PACKAGE

try:
    import numpy as np
    from numba import njit
except ImportError:
    sys.exit("Training needs the `train` extra: pip install -e '.[train]'")

from patience_tools.games.hypotenuse.training.native import Numbers
from patience_tools.games.hypotenuse.training.play import Played, play

FIRST_DEAL = 100_001  # the deals before it are for measuring
ROUNDS = 800
GAMES_PER_ROUND = 1000
_MOST_ROUNDS = (LAST_DEAL - FIRST_DEAL + 1) // GAMES_PER_ROUND
_SEED = 1
_WORK = 35_000  # for a search: less than on the board, because more games teach more
_REMEMBERED_GAMES = 50_000
_REPLAYS_PER_ROUND = 5 * GAMES_PER_ROUND
_FIRST_RATE = 0.002
_LAST_RATE = 0.00005
_LAMBDA = 0.7
_PART_CREDIT = 0.3  # for a loss, times the share of cards sent up

# While training, a weight is the sum of its stage's own part and a part that all stages share,
# which learns faster.
_SHARED = STAGES
_OWN_RATE = 0.5


@njit
def _chance(odds: float) -> float:
    """The logistic function, without `exp`, whose last digit depends on the platform."""
    power = 1.0 - max(-12.0, min(odds, 12.0)) / 256.0
    for _ in range(8):
        power *= power
    return 1.0 / (1.0 + power)


@njit
def _learn(game: Played, weights: Numbers, rate: float) -> None:
    """Goes through one game from its end."""
    target = 1.0 if game.up == CARDS else _PART_CREDIT * game.up / CARDS
    for plan in range(len(game.stages) - 1, -1, -1):
        stage = game.stages[plan]
        used = game.terms[game.starts[plan] : game.starts[plan + 1]]
        odds = weights[stage, BIAS]
        for term in used:
            odds += weights[stage, term] + weights[_SHARED, term]
        chance = _chance(odds)
        error = (target - chance) * rate
        weights[stage, BIAS] += error
        for term in used:
            weights[stage, term] += error * _OWN_RATE
            weights[_SHARED, term] += error
        target = _LAMBDA * target + (1 - _LAMBDA) * chance


def _first_guess() -> Numbers:
    """Fewer face-down cards, fewer runs and fewer cards are better."""
    weights = np.zeros((STAGES + 1, WEIGHTS))
    face_down = np.arange(score.FOOTINGS - 1).repeat(score.RUN_COUNTS)
    weights[_SHARED, score.PILE : score.PILE + len(face_down)] = -0.08 * face_down
    weights[_SHARED, score.REST : score.ESCAPE] = -0.08
    weights[_SHARED, score.CARD : score.PILE] = -0.02
    weights[:STAGES, BIAS] = 2 + 0.4 * np.arange(STAGES)
    return weights


def _as_bytes(weights: Numbers) -> Numbers:
    summed = weights[:STAGES] + weights[_SHARED]
    summed[:, BIAS] /= BIAS_STEP
    return np.clip(np.rint(summed * SCALE), -127, 127).astype(np.int8)


def train(rounds: int) -> bytes:
    """The content of the weights file. Strict and free games take turns."""
    chance = np.random.RandomState(_SEED)
    weights = _first_guess()
    games: deque[Played] = deque(maxlen=_REMEMBERED_GAMES)
    for number in (progress := trange(rounds, unit="round")):
        rounded = _as_bytes(weights).astype(np.int32)
        first = FIRST_DEAL + number * GAMES_PER_ROUND
        for deal in range(first, first + GAMES_PER_ROUND):
            games.append(play(deal, deal % 2 == 1, rounded, _WORK))
        left = 1 - number / rounds
        rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * left * left
        for index in chance.randint(0, len(games), _REPLAYS_PER_ROUND, np.int64):
            _learn(games[index], weights, rate)
        wins = sum(game.up == CARDS for game in games)
        progress.set_postfix_str(f"lately won {wins / len(games):.1%}", refresh=False)
    return bytes(_as_bytes(weights).tobytes())


def _run(argv: Sequence[str] | None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m patience_tools.games.hypotenuse.training.train",
        description="Train the Hypotenuse coach's weights by self-play.",
    )
    parser.add_argument(
        "--rounds", type=int, default=ROUNDS, help=f"of {GAMES_PER_ROUND} games (default: {ROUNDS})"
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=DEVICE_PACKAGE / "games/hypotenuse/data/weights.bin",
        metavar="FILE",
        help="default: the file that the coach reads",
    )
    args = parser.parse_args(argv)
    if not 1 <= args.rounds <= _MOST_ROUNDS:
        parser.error(f"--rounds must be 1 to {_MOST_ROUNDS}")
    check_writable(args.out)
    write_file(args.out, train(args.rounds) + END)
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    return exit_code(lambda: _run(argv))


if __name__ == "__main__":
    sys.exit(main())
