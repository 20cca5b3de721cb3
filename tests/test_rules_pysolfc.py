"""The rules against games played on PySolFC's own engine."""

import pytest

from games import PYSOLFC, label, session_of
from patience_tools.notation import STATUS_NAMES, describe


@pytest.mark.parametrize("game", PYSOLFC, ids=label)
def test_every_position_and_legal_move_matches(game):
    for expected in game["positions"]:
        session = session_of(game, expected["after"])
        shown = describe(session.rules, session.position)
        for key in ("founded", "stock", "turned", "piles"):
            assert shown[key] == expected[key]
        assert sorted(shown["legal"]) == sorted(expected["legal"])
        in_order = list if game["game"] == "calculation" else sorted
        assert in_order(shown["foundations"]) == in_order(expected["foundations"])


@pytest.mark.parametrize("game", PYSOLFC, ids=label)
def test_the_outcome_matches(game):
    assert STATUS_NAMES[session_of(game, None).status()] == game["status"]
