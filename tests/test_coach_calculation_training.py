"""The Calculation trainer and the board agree on the tables. Needs the `train` extra."""

import pytest

from patience.files import open_data
from patience.games.calculation.coach.plan import PLAN_SIZE, blank_plan
from patience.games.calculation.coach.score import (
    DECISIONS,
    RUNG_TABLE,
    STAGES,
    TABLES_SIZE,
    Scorer,
)
from patience.games.calculation.rules import PILES
from patience.rules.cards import RANK
from patience.session import Session

np = pytest.importorskip("numpy")
pytest.importorskip("numba")


def test_the_trainer_scores_its_plans_as_the_board_does():
    from patience_tools.games.calculation.training.play import new_desk, play
    from patience_tools.games.calculation.training.terms import fixed_tables, list_terms

    desk = new_desk()
    for strict, rules in enumerate(("free", "strict")):
        with open_data(f"calculation-{rules}.bin") as file:
            stages = np.frombuffer(file.read(STAGES * TABLES_SIZE), np.int8).reshape(
                STAGES, TABLES_SIZE
            )
        assert (stages[:, :RUNG_TABLE] == fixed_tables()).all()
        for deal in range(1, 6):
            session = Session("calculation", deal)
            path = np.zeros((DECISIONS + 1, PLAN_SIZE), np.uint8)
            path[0] = list(blank_plan(session.position))
            ranks = np.frombuffer(session.cards, np.uint8)[PILES:] & RANK
            length = play(desk, stages, ranks, bool(strict), path)
            assert length > 10
            for turned, plan in enumerate(path[1 : length + 1]):
                tables = stages[turned * STAGES // DECISIONS]
                count = list_terms(plan, tables, desk.memory, desk.terms)
                scorer = Scorer(strict, turned)
                scorer.count(bytearray(plan))
                assert scorer.score(bytearray(plan)) == tables[desk.terms[:count]].sum()


def test_training_repeats_exactly():
    from patience_tools.games.calculation.training.train import train

    assert train(True, rounds=3) == train(True, rounds=3) != train(True, rounds=2)
