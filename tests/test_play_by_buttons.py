"""How many presses a move takes. Run with `-n0 -s`, this prints the published figures."""

import pytest

from games import WINS, moves_of, session_of
from patience.rules import WON
from patience_tools import presses
from saves import switched_on


@pytest.mark.parametrize(("game", "most"), [("calculation", 2), ("hypotenuse", 3.5)])
def test_a_move_takes_few_presses_over_the_recorded_wins(game, most):
    counts = []
    for win in [win for win in WINS if win["game"] == game]:
        plan = presses.play(session_of(win), moves_of(win))
        with switched_on(session_of(win)) as machine:
            machine.app.host.animates = False
            machine.press(*sum(plan, []))
            assert machine.session.status() == WON
        counts += map(len, plan)
    mean = sum(counts) / len(counts)
    print(f"\n{game}: {mean:.2f} presses a move")
    assert mean <= most
