"""The Calculation coach: fair, always able to move, good, and truthful."""

import random

import pytest

from calculation_games import can_be_won_with_luck, late_games
from games import WINS, random_play, session_of
from patience.games.advice import advise
from patience.games.calculation import rules as calculation
from patience.games.calculation.coach.hints import Coach
from patience.games.calculation.coach.plan import DEPTH, OPEN, PILE_SHIFT, SLOT_RANKS, SLOTS, UP
from patience.games.calculation.coach.proof import Prover
from patience.games.calculation.coach.score import DEAD, Scorer
from patience.games.calculation.rules import STOCK
from patience.rules import PLAYING, WON
from patience.rules.cards import RANK
from patience.rules.piles import height, pile
from patience.session import Session
from patience_tools.coaching import finished, hint, play_out

each_rules = pytest.mark.parametrize("strict", [True, False])


class BackwardProver(Prover):
    """Runs out of steps at once when it is asked to search from the tops of the piles."""

    def find_plan(self, position, seed=0, ranks=None):
        if ranks:
            return (yield from super().find_plan(position, seed, ranks))
        self.steps = 0
        return None


each_way = pytest.mark.parametrize("prover", [Prover, BackwardProver])


def find_plan(position, prover=Prover):
    return finished(prover(1_000_000).find_either_way(position))


def hint_fields(coach, session):
    advice = hint(coach, session)
    return advice.move, advice.reason, advice.undo


def shuffle_unseen(session, chance):
    position = session.position
    unseen = slice(position[STOCK], max(position[STOCK], position[STOCK + 1] - 1))
    position[unseen] = chance.sample(list(position[unseen]), len(position[unseen]))


@each_rules
@pytest.mark.soak
def test_it_wins_most_deals(strict):
    games = [play_out(Session("calculation", deal, strict)) for deal in range(1, 9)]
    assert sum(game.status() == WON for game in games) >= 7


@each_rules
@pytest.mark.soak
def test_a_fresh_coach_for_every_move_wins_too(strict):
    games = [play_out(Session("calculation", deal, strict), fresh=True) for deal in range(1, 5)]
    assert sum(game.status() == WON for game in games) >= 3


@each_rules
@pytest.mark.parametrize("moves", [6, pytest.param(100, marks=pytest.mark.soak)])
def test_shuffling_the_unseen_cards_never_changes_a_hint(strict, moves):
    chance = random.Random(1)
    session, coach, other = Session("calculation", 11, strict), Coach(), Coach()
    while session.status() == PLAYING and session.move_count < moves:
        advice, fresh = hint_fields(coach, session), hint_fields(Coach(), session)
        dealt = bytes(session.position)
        shuffle_unseen(session, chance)
        assert (hint_fields(other, session), hint_fields(Coach(), session)) == (advice, fresh)
        session.position[:] = dealt
        session.play(advice[0])


@each_rules
@pytest.mark.soak
def test_every_position_of_random_play_has_a_legal_move(strict):
    for seed in range(2):
        coach = Coach()
        for session in random_play("calculation", seed, strict):
            if session.status() == PLAYING:
                move, _, undo = hint_fields(coach, session)
                assert move in calculation.legal_moves(session.position)
                assert 0 <= undo <= session.move_count


@each_rules
@pytest.mark.soak
def test_following_it_after_random_play_ends_the_game(strict):
    for seed in (0, 2, 5):
        *_, session = random_play("calculation", seed, strict, limit=8 * seed)
        assert play_out(session).status() != PLAYING


def test_undoing_asking_again_and_cancelling_do_not_confuse_it():
    chance = random.Random(2)
    session, coach = Session("calculation", 12, strict=False), Coach()
    while session.status() == PLAYING:
        next(advise(coach, session.position, session.moves()), None)  # and cancelled there
        advice = hint_fields(coach, session)
        assert hint_fields(coach, session) == advice
        session.play(advice[0])
        if chance.random() < 0.1:
            session.undo()
            session.undo()


@each_way
def test_a_plan_is_found_exactly_when_the_waste_can_be_cleared(prover):
    verdicts = []
    for session in late_games(300, stock=0):
        verdicts.append(can_be_won_with_luck(session.position))
        assert bool(find_plan(session.position, prover)) == verdicts[-1]
    assert 30 < sum(verdicts) < 270


@pytest.mark.parametrize("stock", [0, 2, pytest.param(4, marks=pytest.mark.soak)])
def test_the_warning_and_its_count_agree_with_a_search_of_every_order_of_the_stock(stock):
    warnings = 0
    for session in late_games(40, stock):
        if session.status() == PLAYING:
            undo = hint(Coach(), session).undo
            assert bool(undo) != can_be_won_with_luck(session.position)
            warnings += bool(undo)
            for _ in range(undo):
                session.undo()
            assert find_plan(session.position)
            assert hint(Coach(), session).undo == 0
    assert warnings >= 5


@each_way
def test_every_position_of_a_recorded_win_has_a_plan_that_works(prover):
    scorer = Scorer(False, 0)
    for game in WINS:
        if game["game"] == "calculation":
            session = session_of(game, None)
            while session.undo():
                plan = find_plan(session.position, prover)
                for slot, card in enumerate(plan[:SLOTS]):
                    if card not in (OPEN, UP):
                        cards = pile(session.position, card >> PILE_SHIFT)
                        assert cards[(card & DEPTH) - 1] & RANK == SLOT_RANKS[slot]
                assert plan[:SLOTS].count(OPEN) == height(session.position, STOCK)
                scorer.prepare(plan)
                assert scorer.score(plan) != DEAD


def test_running_out_of_steps_is_no_reason_to_warn(monkeypatch):
    monkeypatch.setattr("patience.games.calculation.coach.hints.PROOF_STEPS", 1)
    monkeypatch.setattr("patience.games.calculation.coach.past._UNDO_STEPS", 3)
    session = session_of(next(game for game in WINS if game["game"] == "calculation"), None)
    while session.undo():
        move, _, undo = hint_fields(Coach(), session)
        assert undo == 0 and move in calculation.legal_moves(session.position)
