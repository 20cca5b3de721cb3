"""The rules against games played on PySolFC's own engine."""

import pytest

from games import CLASSICS, PYSOLFC, label, session_of
from patience.rules import WON
from patience.session import Session
from patience_tools.notation import STATUS_NAMES, card_text, describe


@pytest.mark.parametrize("game", PYSOLFC + CLASSICS, ids=label)
def test_every_position_and_legal_move_matches(game):
    for expected in game["positions"]:
        session = session_of(game, expected["after"])
        shown = describe(session.rules, session.position)
        for key in expected.keys() - {"after", "legal", "foundations"}:
            assert shown[key] == expected[key]
        assert sorted(shown["legal"]) == sorted(expected["legal"])
        in_order = list if game["game"] == "calculation" else sorted
        assert in_order(shown["foundations"]) == in_order(expected["foundations"])


@pytest.mark.parametrize("game", PYSOLFC, ids=label)
def test_the_outcome_matches(game):
    assert STATUS_NAMES[session_of(game, None).status()] == game["status"]


@pytest.mark.parametrize("game", CLASSICS, ids=label)
def test_a_classic_is_won_if_and_only_if_it_was(game):
    assert (session_of(game, None).status() == WON) == game["won"]


@pytest.mark.parametrize(
    ("deal", "row"),
    [
        (1, "JD 2D 9H JC 5D 7H 7C 5H"),
        (617, "7D AD 5C 3S 5S 8C 2D AH"),
        (11982, "AH AS 4H AC 2D 6S TS JS"),
    ],
)
def test_freecells_deals_are_microsofts(deal, row):
    session = Session("freecell", deal)
    assert " ".join(map(card_text, session.cards[:8])) == row
    assert [cards[0] for cards in describe(session.rules, session.position)["piles"]] == row.split()
