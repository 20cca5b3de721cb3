"""The small VM and the trainer's compiled player play the games that CPython's coach plays."""

from types import SimpleNamespace

import pytest

from patience.files import END, open_data
from patience.games.deals import CHALLENGES
from patience.games.hypotenuse.coach import MOST_WORK
from patience.games.hypotenuse.coach.score import STAGES, WEIGHTS
from patience.games.hypotenuse.coach.table import MOVE, THEN_UP
from patience.games.hypotenuse.rules import DEAL, RULES
from patience.games.picking import deal_at
from patience.rules import PLACES
from patience.rules.piles import height
from patience.session import Session
from patience.tableau.rules import UP
from patience_tools.coaching import play_out
from patience_tools.install.tree import installed_tree
from patience_tools.smallvm.machine import Machine

PLAY_OUT = """
from patience.games.advice import advise
from patience.games.hypotenuse.coach import Coach
from patience.session import Session
for deal in (1, 2, 3, 4):
    session, coach = Session("hypotenuse", deal, deal % 2), Coach()
    while not session.status():
        thinking = advise(coach, session.position, session.moves())
        try:
            while True:
                next(thinking)
        except StopIteration as end:
            session.play(end.value.move)
    print(list(session.moves()))
"""


@pytest.mark.needs("micropython")
@pytest.mark.soak
def test_the_installed_coach_makes_the_same_moves_on_a_small_vm():
    lines = Machine("micropython", installed_tree(packed=False)).evaluate(PLAY_OUT).splitlines()
    games = [play_out(Session("hypotenuse", deal, bool(deal % 2))) for deal in (1, 2, 3, 4)]
    assert lines[-4:] == [str(list(game.moves())) for game in games]


@pytest.fixture
def trainer():
    pytest.importorskip("numba", reason="training needs the `train` extra")
    from patience_tools.games.hypotenuse.training import train as hypotenuse

    return hypotenuse


@pytest.mark.soak
def test_the_trainer_s_player_sends_up_as_many_cards(trainer):
    with open_data("games/hypotenuse/data/weights.bin") as file:
        weights = trainer.np.fromfile(file, "int8", STAGES * WEIGHTS).reshape(STAGES, WEIGHTS)
    for deal in range(1, 7):
        strict = deal % 2 == 1
        position = play_out(Session("hypotenuse", deal, strict)).position
        up = trainer.play(deal, strict, weights.astype("int32"), MOST_WORK).up
        assert up == sum(height(position, place) for place in RULES.FOUNDATIONS)


def compiled_moves(deal, monkeypatch):
    """The compiled player keeps no moves, so this runs its loop uncompiled and notes its steps."""
    from patience_tools.games.hypotenuse import graders
    from patience_tools.games.hypotenuse.training import native, play

    plans = []

    def table(position):
        made = native.Table(position)
        if made.safe:
            plans.append(SimpleNamespace(line=[made.steps[0]], length=1))
        return made

    def search(*args):
        plans.append(native.Search(*args))
        return plans[-1]

    with monkeypatch.context() as patch:
        patch.setattr(play, "play_from", play.play_from.py_func)
        patch.setattr(
            play, "native", SimpleNamespace(Table=table, Search=search, Recorder=native.Recorder)
        )
        assert graders.is_fair(deal, "strict")
    for plan in plans:
        if not plan.length:
            yield DEAL
        for step in plan.line[: plan.length][::-1]:
            source, target = divmod(step & MOVE, PLACES)
            if step and target != UP:
                yield step & MOVE
            if step & THEN_UP:
                yield source * PLACES + UP


@pytest.mark.soak
def test_the_player_that_finds_fair_deals_makes_the_coach_s_moves(trainer, monkeypatch):
    for index in range(0, 100, 10):
        deal = deal_at("hypotenuse", CHALLENGES, index)
        moves = play_out(Session("hypotenuse", deal, True)).moves()
        assert list(compiled_moves(deal, monkeypatch)) == list(moves), deal


@pytest.mark.soak
def test_training_repeats_and_leaves_the_measured_deals_alone(trainer, monkeypatch, tmp_path):
    deals = []
    play = trainer.play
    monkeypatch.setattr(
        trainer, "play", lambda deal, *rest: deals.append(deal) or play(deal, *rest)
    )
    monkeypatch.setattr(trainer, "GAMES_PER_ROUND", 20)
    files = []
    for rounds in ("2", "2", "1"):
        assert trainer.main(["--rounds", rounds, "--out", str(tmp_path / "weights")]) == 0
        files.append((tmp_path / "weights").read_bytes())
    assert files[0] == files[1] != files[2] and len(files[0]) == STAGES * WEIGHTS + len(END)
    assert min(deals) > 2000
