"""The Calculation trainer and the board agree on the weights. Needs the `train` extra."""

import pytest

from patience.files import END, open_data
from patience.games.calculation.coach.plan import PLAN_SIZE, blank_plan
from patience.games.calculation.coach.score import LOOKUPS_SIZE, STAGES, STOCK_CARDS, Scorer
from patience.rules.cards import RANK
from patience.session import Session

np = pytest.importorskip("numpy")
pytest.importorskip("numba")
pytestmark = pytest.mark.soak  # numba is slow to compile


@pytest.mark.parametrize("rules", ["free", "strict"])
def test_the_trainer_scores_its_plans_as_the_board_does_and_blames_the_same_weights(rules):
    from patience_tools.games.calculation.training.play import play
    from patience_tools.games.calculation.training.scoring import (
        LOOKUPS,
        blame,
        score_plan,
        scorer_for,
    )

    strict = rules == "strict"
    with open_data(f"games/calculation/data/{rules}.bin") as file:
        content = np.frombuffer(file.read().removesuffix(END), np.int8).reshape(STAGES, -1)
    assert (content[:, :LOOKUPS_SIZE] == LOOKUPS).all()
    stages = content[:, LOOKUPS_SIZE:].copy()
    for deal in range(1, 6):
        session = Session("calculation", deal)
        path = np.zeros((STOCK_CARDS + 1, PLAN_SIZE), np.uint8)
        path[0] = list(blank_plan(session.position))
        stock = np.frombuffer(session.cards, np.uint8)[-STOCK_CARDS:] & RANK
        length = play(stages, stock, strict, path)
        assert length > 10
        for turned, plan in enumerate(path[1 : length + 1]):
            weights, to_come = stages[turned * STAGES // STOCK_CARDS], stock[turned + 1 :]
            scorer = Scorer(strict, turned)
            scorer.prepare(bytearray(plan))
            score = scorer.score(bytearray(plan))
            uses = np.zeros(len(weights))
            blame(plan, to_come, uses, 1.0)
            assert score == score_plan(scorer_for(to_come, weights), plan) == uses @ weights


def test_training_repeats_exactly():
    from patience_tools.games.calculation.training.train import train

    assert train(True, rounds=3) == train(True, rounds=3) != train(True, rounds=2)
