"""The Calculation coach on the small VM: the same moves as on the PC, within its budget."""

import pytest

from patience.rules import PLAYING
from patience.session import Session
from patience_tools.bench import scripts, work
from patience_tools.bench.targets import TARGETS
from patience_tools.coaching import play_out
from patience_tools.install.tree import installed_tree
from patience_tools.record import parse_record
from patience_tools.smallvm.machine import Machine

RESCUE_INSTRUCTIONS = 1_200_000_000
PLAY_OUT = """
import sys
sys.path.insert(0, "lib")
from patience.games.advice import advise
from patience.games.calculation.coach.hints import Coach
from patience.session import Session
session, coach = Session("calculation", 2, {}), Coach()
while session.status() == {}:
    thinking = advise(coach, session.position, session.moves())
    try:
        while True:
            next(thinking)
    except StopIteration as end:
        session.play(end.value.move)
print(list(session.moves()))
"""

# The dearest of 16,000 positions from partly random play: for the prover, which leads to
# a rescue, and for the search.
DEAREST = [
    """
    deal 3158
    rules free
    moves s-w4 s-w3 s-w2 s-w4 s-w2 s-f3 s-w2 s-w4 s-w2 s-w4 s-w2 s-w4 s-w2
    moves s-w2 s-w3 w2-f2 s-w3 s-w2 s-w1 s-w4 s-w1 s-w2 s-w3 s-f4 w2-f1 s-w4
    moves s-w2 s-w2 w3-f2 s-w4 s-f1 w2-f3 s-f1 w4-f4 w4-f4 s-w2 s-w2 s-w1 w2-f1
    moves s-w4 s-w4 s-w3 s-w2
    """,
    """
    deal 3178
    rules free
    moves s-w1 s-f3 s-f4 s-w1 s-w1 s-w2 s-w2 s-f1 s-w1 w1-f2 s-w2 s-w1 s-w1
    moves s-w2 s-w3 w2-f3 s-w1
    """,
]


@pytest.fixture(scope="module")
def machine():
    return Machine("micropython", installed_tree(packed=False))


@pytest.mark.soak
@pytest.mark.needs("micropython")
@pytest.mark.parametrize("strict", [True, False])
def test_the_installed_coach_plays_the_game_that_autoplay_counts(machine, strict):
    expected = list(play_out(Session("calculation", 2, strict)).moves())
    assert machine.evaluate(PLAY_OUT.format(strict, PLAYING)).strip() == str(expected)


@pytest.mark.soak
@pytest.mark.needs("micropython", "valgrind")
@pytest.mark.parametrize(
    ("record", "budget"),
    [(DEAREST[0], RESCUE_INSTRUCTIONS), (DEAREST[1], TARGETS["hint_worst_instructions"][1])],
    ids=["rescue", "search"],
)
def test_a_first_hint_after_poor_play_keeps_to_the_worst_case_budget(machine, record, budget):
    session = parse_record("game calculation\n" + record)
    (cost,) = work.last_presses(machine, [[scripts.table_of(session), "Hint", "A"]])
    print(f"{cost:,} instructions")
    assert TARGETS["hint_median_instructions"][1] < cost <= budget
