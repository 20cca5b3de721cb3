"""Trains the Calculation coach: `python -m patience_tools.games.calculation.training.train`.

The method is TD(lambda) on a score that stands for the log odds of a win. Each round plays a few
new deals with the weights as the board would have them, and learns from a sample of recent games.
"""

from patience_tools.errors import exit_code, quit_at_ctrl_c

if __name__ == "__main__":
    quit_at_ctrl_c()  # before the slow imports

import argparse
import sys
from pathlib import Path

from tqdm import trange

from patience.files import END
from patience.games.calculation.coach import score
from patience.games.calculation.coach.plan import PLAN_SIZE, blank_plan
from patience.games.calculation.coach.score import BANDS, SCALE, SHAPES, STAGES, STOCK_CARDS
from patience.games.calculation.rules import PILES, deal_cards, lay_out
from patience.rules.cards import RANK
from patience_tools.outfile import check_writable, write_file
from patience_tools.paths import DEVICE_PACKAGE

try:
    import numpy as np
    from numba import njit
except ImportError:
    sys.exit("Training needs the `train` extra: pip install -e '.[train]'")

from patience_tools.games.calculation.training import scoring
from patience_tools.games.calculation.training.play import play

FIRST_DEAL = 100_001  # far above the deals that the coach is measured on
ROUNDS = 3000
_DATA = DEVICE_PACKAGE / "games" / "calculation" / "data"
_SEED = 1
_NEW_GAMES = 50  # in a round
_REPLAYS = 400  # in a round
_RECENT_GAMES = 40_000
_LAMBDA = 0.5
_FIRST_RATE = 0.006
_LAST_RATE = 0.0002
_MEMORY = 0.99  # of the running mean of squared gradients, which scales each part's steps
_DAMPING = 0.3  # keeps a rarely seen part from taking full steps
_SURE = 16 * SCALE  # beyond this score, the chance counts as 0 or 1
# Rounded, so that the last bit of a platform's exp() cannot change the weights.
_CHANCES = np.round(1 / (1 + np.exp(-np.arange(-_SURE, _SURE + 1) / SCALE)), 7)


class _Model:
    """Each weight is a sum of parts that it shares with like weights, so all learn together."""

    def __init__(self) -> None:
        stage, index = np.divmod(np.arange(STAGES * score.WEIGHTS_SIZE), score.WEIGHTS_SIZE)
        row, column = np.divmod(index - score.OPEN_WEIGHTS, score.COLUMNS)
        waiting = column >= score.WAITING
        band, shape = np.divmod(np.where(waiting, column - score.BANDED, column * SHAPES), SHAPES)
        least = scoring.SHAPE_DAMAGES[shape, 0]
        room = (scoring.SHAPE_DAMAGES[shape] != scoring.LOOP).sum(axis=1)
        every = index >= 0
        slots = index >= score.OPEN_WEIGHTS
        piles = (index >= score.PILE_WEIGHTS) & ~slots
        # Each group of parts: the weights that it covers, and what those of one part agree in.
        groups = [
            (every, index * STAGES + stage),
            (every, index),
            (slots, column),
            (slots, (row * SHAPES + shape) * STAGES + stage),
            (slots, ((row * BANDS + band) * (PILES + 1) + room) * STAGES + stage),
            (slots, (row * BANDS + band) * score.DAMAGES + least),
            (piles, stage),
        ]
        # Weight `_owners[n]` includes part `_parts[n]`.
        self._owners = np.concatenate([np.flatnonzero(covered) for covered, _ in groups])
        names = [name[covered] * len(groups) + n for n, (covered, name) in enumerate(groups)]
        self._parts = np.unique(np.concatenate(names), return_inverse=True)[1]
        self._values = np.zeros(self._parts.max() + 1)
        self._squares = np.zeros_like(self._values)
        self._warm_up = 0.0  # what that running mean would be of a constant 1
        # A rough start: a card to come should have somewhere harmless to wait.
        cramped = 0.04 * least + 0.15 * (least == scoring.LOOP) + 0.03 * (PILES - room)
        self._guess = 0.3 * piles - cramped * (slots & waiting)

    def stages(self) -> np.ndarray:
        """Each stage's weights, as the board has them."""
        odds = self._guess + np.bincount(self._owners, self._values[self._parts])
        return np.clip(np.rint(odds * SCALE), -127, 127).astype(np.int8).reshape(STAGES, -1)

    def step(self, errors: np.ndarray, rate: float) -> None:
        """One step of RMSProp, given each weight's summed error."""
        gradient = np.bincount(self._parts, errors.ravel()[self._owners])
        self._squares += (1 - _MEMORY) * (gradient * gradient - self._squares)
        self._warm_up += (1 - _MEMORY) * (1 - self._warm_up)
        self._values += rate * gradient / (np.sqrt(self._squares / self._warm_up) + _DAMPING)


@njit
def _errors(
    stages: np.ndarray, stocks: np.ndarray, paths: np.ndarray, lengths: np.ndarray
) -> np.ndarray:
    """For each weight, by how much the plans that use it did better than their scores promised."""
    errors = np.zeros(stages.shape)
    for game in range(len(paths)):
        outcome = 1.0 if lengths[game] == STOCK_CARDS else 0.0
        for turned in range(lengths[game] - 1, -1, -1):
            stage = turned * STAGES // STOCK_CARDS
            plan, stock = paths[game, turned + 1], stocks[game, turned + 1 :]
            promised = scoring.score_plan(scoring.scorer_for(stock, stages[stage]), plan)
            chance = _CHANCES[max(-_SURE, min(promised, _SURE)) + _SURE]
            scoring.blame(plan, stock, errors[stage], outcome - chance)
            outcome = _LAMBDA * outcome + (1 - _LAMBDA) * chance
    return errors


def train(strict: bool, rounds: int = ROUNDS) -> bytes:
    """The contents of one file of weights."""
    random = np.random.RandomState(_SEED)  # unlike a Generator, it never changes its stream
    model = _Model()
    stocks = np.zeros((_RECENT_GAMES, STOCK_CARDS), np.uint8)
    paths = np.zeros((_RECENT_GAMES, STOCK_CARDS + 1, PLAN_SIZE), np.uint8)
    paths[:, 0] = list(blank_plan(lay_out(deal_cards(FIRST_DEAL), strict)))
    lengths = np.zeros(_RECENT_GAMES, np.int64)
    progress = trange(rounds, desc="strict" if strict else "free", unit="round", mininterval=2)
    for number in progress:
        stages = model.stages()
        played = (number + 1) * _NEW_GAMES
        for game in range(played - _NEW_GAMES, played):
            row = game % _RECENT_GAMES
            stocks[row] = [card & RANK for card in deal_cards(FIRST_DEAL + game)[-STOCK_CARDS:]]
            lengths[row] = play(stages, stocks[row], strict, paths[row])
        recent = np.arange(played - min(played // 2, _RECENT_GAMES), played) % _RECENT_GAMES
        sample = recent[random.randint(len(recent), size=_REPLAYS, dtype=np.int32)]
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * number / rounds
        model.step(_errors(stages, stocks[sample], paths[sample], lengths[sample]), rate)
        won = np.mean(lengths[recent] == STOCK_CARDS)
        progress.set_postfix_str(f"won {won:.1%}", refresh=False)
    return b"".join(scoring.LOOKUPS.tobytes() + weights.tobytes() for weights in model.stages())


def _run() -> int:
    parser = argparse.ArgumentParser(description="Train the Calculation coach's weights.")
    parser.add_argument("--out", type=Path, default=_DATA, help="default: the game's data folder")
    folder = parser.parse_args().out
    for rules in ("free", "strict"):
        path = folder / f"{rules}.bin"
        check_writable(path)
        write_file(path, train(rules == "strict") + END)
    return 0


if __name__ == "__main__":
    sys.exit(exit_code(_run))
