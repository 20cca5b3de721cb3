"""Trains the Calculation coach's tables: `python -m patience_tools.games.calculation.training.train`.

The method is TD(lambda) on a score that stands for the log odds of a win. Each round plays a few
new deals with the tables as the board would have them, and learns from a sample of recent games.
"""

from patience_tools.errors import exit_code, quit_at_ctrl_c

if __name__ == "__main__":
    quit_at_ctrl_c()  # before the slow imports

import argparse
import sys
from pathlib import Path

from tqdm import trange

from patience.files import END
from patience.games.calculation.coach.plan import PLAN_SIZE, blank_plan
from patience.games.calculation.coach.score import (
    BANDS,
    DAMAGES,
    DECISIONS,
    FIRST_SHAPE,
    PILE_TABLE,
    ROW,
    RUNG_TABLE,
    SCALE,
    SHAPES,
    SLOT_TABLE,
    STAGES,
    TABLES_SIZE,
)
from patience.games.calculation.rules import PILES, deal_cards, lay_out
from patience.rules.cards import RANK
from patience_tools.outfile import check_writable, write_file
from patience_tools.paths import DEVICE_PACKAGE

try:
    import numpy as np
    from numba import njit
except ImportError:
    sys.exit("Training needs the `train` extra: pip install -e '.[train]'")

from patience_tools.games.calculation.training.play import Desk, new_desk, play
from patience_tools.games.calculation.training.terms import (
    NO_ROOM,
    SHAPE_DAMAGES,
    fixed_tables,
    list_terms,
)

FIRST_DEAL = 100_001  # far above the deals that the coach is measured on
ROUNDS = 3000
_SEED = 1
_NEW_GAMES = 50  # in a round
_REPLAYS = 400  # in a round
_RECENT_GAMES = 40_000
_LAMBDA = 0.5
_FIRST_RATE = 0.006
_LAST_RATE = 0.0002
_MEMORY = 0.99  # of the running mean of squared gradients, which scales each weight's steps
_DAMPING = 0.3  # keeps a rarely seen weight from taking full steps
_SURE = 16 * SCALE  # beyond this score, the chance counts as 0 or 1
# Rounded, so that the last bit of a platform's exp() cannot change the tables.
_CHANCES = np.round(1 / (1 + np.exp(-np.arange(-_SURE, _SURE + 1) / SCALE)), 7)


class _Weights:
    """Each entry is a sum of weights that it shares with like entries, so all learn together."""

    def __init__(self) -> None:
        stage, entry = np.divmod(np.arange(STAGES * TABLES_SIZE), TABLES_SIZE)
        row, key = np.divmod(entry - SLOT_TABLE, ROW)
        band, shape = np.divmod(np.where(key < 2, key * SHAPES, key - FIRST_SHAPE), SHAPES)
        least = SHAPE_DAMAGES[shape, 0]
        room = (SHAPE_DAMAGES[shape] != NO_ROOM).sum(axis=1)
        trained = entry >= RUNG_TABLE
        slots = entry >= SLOT_TABLE
        piles = (entry >= PILE_TABLE) & ~slots
        # Each group of weights: the entries that it covers, and which of them share a weight.
        groups = [
            (trained, entry * STAGES + stage),
            (trained, entry),
            (slots, key),
            (slots, (row * SHAPES + shape) * STAGES + stage),
            (slots, ((row * BANDS + band) * (PILES + 1) + room) * STAGES + stage),
            (slots, (row * BANDS + band) * DAMAGES + least),
            (piles, stage),
        ]
        # Entry `_entries[n]` includes weight `_shares[n]`.
        self._entries = np.concatenate([np.flatnonzero(covered) for covered, _ in groups])
        names = [name[covered] * len(groups) + n for n, (covered, name) in enumerate(groups)]
        self._shares = np.unique(np.concatenate(names), return_inverse=True)[1]
        self._values = np.zeros(self._shares.max() + 1)
        self._squares = np.zeros_like(self._values)
        self._warmth = 0.0  # what that running mean would be of a constant 1
        # A rough start: a card to come should have somewhere harmless to wait.
        cramped = 0.04 * least + 0.15 * (least == NO_ROOM) + 0.03 * (PILES - room)
        self._guess = 0.3 * piles - cramped * (slots & (band > 1))
        self._fixed = fixed_tables()

    def tables(self) -> np.ndarray:
        """For each stage, what the board reads."""
        odds = self._guess + np.bincount(self._entries, self._values[self._shares])
        tables = np.clip(np.rint(odds * SCALE), -127, 127).astype(np.int8).reshape(STAGES, -1)
        tables[:, :RUNG_TABLE] = self._fixed
        return tables

    def step(self, errors: np.ndarray, rate: float) -> None:
        """One step of RMSProp, given each entry's summed error."""
        gradient = np.bincount(self._shares, errors.ravel()[self._entries])
        self._squares += (1 - _MEMORY) * (gradient * gradient - self._squares)
        self._warmth += (1 - _MEMORY) * (1 - self._warmth)
        self._values += rate * gradient / (np.sqrt(self._squares / self._warmth) + _DAMPING)


@njit
def _errors(desk: Desk, stages: np.ndarray, paths: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """For each entry, by how much the plans that use it did better than their scores promised."""
    errors = np.zeros(stages.shape)
    terms = desk.terms
    for game in range(len(paths)):
        outcome = 1.0 if lengths[game] == DECISIONS else 0.0
        for turned in range(lengths[game] - 1, -1, -1):
            stage = turned * STAGES // DECISIONS
            count = list_terms(paths[game, turned + 1], stages[stage], desk.memory, terms)
            score = 0
            for index in range(count):
                score += stages[stage, terms[index]]
            chance = _CHANCES[max(-_SURE, min(score, _SURE)) + _SURE]
            for index in range(count):
                errors[stage, terms[index]] += outcome - chance
            outcome = _LAMBDA * outcome + (1 - _LAMBDA) * chance
    return errors


def train(strict: bool, rounds: int = ROUNDS) -> bytes:
    """The contents of one file of tables."""
    random = np.random.RandomState(_SEED)  # unlike a Generator, it never changes its stream
    weights = _Weights()
    desk = new_desk()
    paths = np.zeros((_RECENT_GAMES, DECISIONS + 1, PLAN_SIZE), np.uint8)
    paths[:, 0] = list(blank_plan(lay_out(deal_cards(FIRST_DEAL), strict)))
    lengths = np.zeros(_RECENT_GAMES, np.int64)
    progress = trange(rounds, desc="strict" if strict else "free", unit="round", mininterval=2)
    for number in progress:
        stages = weights.tables()
        played = (number + 1) * _NEW_GAMES
        for game in range(played - _NEW_GAMES, played):
            ranks = np.frombuffer(deal_cards(FIRST_DEAL + game), np.uint8)[PILES:] & RANK
            row = game % _RECENT_GAMES
            lengths[row] = play(desk, stages, ranks, strict, paths[row])
        recent = np.arange(played - min(played // 2, _RECENT_GAMES), played) % _RECENT_GAMES
        sample = recent[random.randint(len(recent), size=_REPLAYS, dtype=np.int32)]
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * number / rounds
        weights.step(_errors(desk, stages, paths[sample], lengths[sample]), rate)
        progress.set_postfix_str(f"won {np.mean(lengths[recent] == DECISIONS):.1%}", refresh=False)
    return weights.tables().tobytes()


def _run() -> int:
    parser = argparse.ArgumentParser(description="Train the Calculation coach's tables.")
    parser.add_argument(
        "--out", type=Path, default=DEVICE_PACKAGE / "data", help="default: the game's data folder"
    )
    folder = parser.parse_args().out
    for rules in ("free", "strict"):
        path = folder / f"calculation-{rules}.bin"
        check_writable(path)
        write_file(path, train(rules == "strict") + END)
    return 0


if __name__ == "__main__":
    sys.exit(exit_code(_run))
