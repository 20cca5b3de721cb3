"""Every reason of the Calculation coach is true of the table, and fits its note."""

import random
import re

import pytest

from calculation_games import can_be_won_with_luck
from patience.games.calculation.coach.hints import Coach
from patience.games.calculation.rules import FOUNDATIONS, PILES, STOCK, legal_moves
from patience.rules import PLAYING, source_of, target_of
from patience.rules.cards import rank_name
from patience.rules.piles import height, pile
from patience.session import Session
from patience.ui.note import wrapped
from patience_tools.coaching import hint

LADDERS = {
    4: "A 2 3 4 5 6 7 8 9 10 J Q K",
    5: "2 4 6 8 10 Q A 3 5 7 9 J K",
    6: "3 6 9 Q 2 5 8 J A 4 7 10 K",
    7: "4 8 Q 3 7 J 2 6 10 A 5 9 K",
}


class Facts:
    """What a player can see of a hint, with cards by their names."""

    def __init__(self, session, advice):
        self.position = position = session.position
        self.strict = session.strict
        self.source, self.target = source_of(advice.move), target_of(advice.move)
        self.piles = [[rank_name(card) for card in pile(position, n)] for n in range(STOCK + 1)]
        self.card = self.piles[self.source][-1]
        self.covered = self.top(self.target)
        self.fits = [n for n in FOUNDATIONS if self.owed(n)[:1] == [self.card]]
        self.marked = [LADDERS[place].split()[rung] for place, rung in advice.marks]
        self.places = [place for place, _ in advice.marks]
        self.ladders = [f"{place - PILES + 1}s" for place in self.places]
        self.waits = [rung - height(position, place) for place, rung in advice.marks]

    def top(self, place):
        return self.piles[place][-1] if self.piles[place] else None

    def owed(self, foundation):
        return LADDERS[foundation].split()[len(self.piles[foundation]) :]

    def in_waste(self, name):
        return sum(cards.count(name) for cards in self.piles[:PILES])

    def covers(self, card, covered):
        return self.marked == [card, covered] == [self.card, self.covered]

    def sooner(self, card, covered):
        return self.covers(card, covered) and self.waits[0] < self.waits[1]

    def is_choice(self):
        return self.marked == [self.card] * 2 and self.waits == [0, 0]


# What each reason claims, given the facts and the words that stand for its stars.
ONTO_A_PILE = {
    "The * covers nothing here": lambda f, card: card == f.card and not f.covered,
    "Kings go up last. Here one covers nothing": lambda f: f.card == "K" and not f.covered,
    "The * covers nothing, and waits for the * ladder": lambda f, card, ladder: (
        not f.covered and f.marked == [card] and f.ladders == [ladder]
    ),
    "Kings go up last, so they can share a pile": lambda f: f.covers("K", "K"),
    "The * ladder needs the * after the *": lambda f, ladder, covered, card: (
        f.sooner(card, covered) and f.ladders == [ladder] * 2
    ),
    "The * can go up the * before the * need the *": lambda f, card, ours, theirs, covered: (
        f.sooner(card, covered) and f.ladders == [ours, theirs] and ours != theirs
    ),
    "Least harm: the * take the *, and then the * the *": lambda f, ours, card, theirs, covered: (
        f.covers(card, covered) and not f.sooner(card, covered) and f.ladders == [ours, theirs]
    ),
    "Least bad place: covering the * buries the fewest": lambda f, covered: (
        covered == f.covered and len(f.piles[f.target]) == min(map(len, f.piles[:PILES]))
    ),
}
ONTO_A_LADDER = {
    "The * fits here": lambda f, card: card == f.card,
    "The * fits: it must go up": lambda f, card: card == f.card and f.strict and f.source == STOCK,
    "On the * ladder, the * can follow it from a pile": lambda f, ladder, card: (
        len(f.fits) > 1
        and (f.ladders, f.waits, f.marked[1]) == ([ladder] * 2, [0, 1], card)
        and card in map(f.top, range(PILES))
    ),
    "The * ladder can have another * from the piles": lambda f, other, card: (
        f.is_choice()
        and (f.ladders[1], f.card) == (other, card)
        and f.in_waste(card) > (f.source != STOCK)
    ),
    "The * ladder has further to go than the *": lambda f, ladder, other: (
        f.is_choice()
        and f.ladders == [ladder, other]
        and len(f.owed(f.target)) > len(f.owed(f.places[1]))
    ),
    "The * ladder can wait: another * is still to come": lambda f, other, card: (
        f.is_choice() and (f.ladders[1], f.card) == (other, card) and card in f.piles[STOCK][:-1]
    ),
    "Leads up to the turned *": lambda f, card: (
        card == f.top(STOCK) == f.marked[1]
        and f.places[1] == f.target
        and all(map(f.in_waste, f.owed(f.target)[: f.waits[1]]))
    ),
    "Clears a place for the *": lambda f, card: f.source != STOCK and card == f.top(STOCK),
    "Uncovers the *": lambda f, card: f.source != STOCK and card == f.piles[f.source][-2],
    "Empties a pile": lambda f: f.source != STOCK and len(f.piles[f.source]) == 1,
    "The rest all goes up now": lambda f: not f.piles[STOCK] and can_be_won_with_luck(f.position),
}


def check(session, advice):
    """Returns the claim that the reason makes."""
    lines = wrapped(advice.reason, 18)
    assert len(lines) <= 4 and " ".join(lines) == advice.reason
    facts = Facts(session, advice)
    assert len(set(advice.marks)) == len(advice.marks) <= 3
    assert all(wait >= 0 for wait in facts.waits) and facts.marked[:1] in ([], [facts.card])
    if facts.target >= PILES:
        assert facts.places[0] == facts.target and facts.waits[0] == 0
    for claim, holds in (ONTO_A_PILE if facts.target < PILES else ONTO_A_LADDER).items():
        if match := re.fullmatch(re.escape(claim).replace(r"\*", r"(\w+)"), advice.reason):
            assert holds(facts, *match.groups()), (advice.reason, advice.marks, facts.piles)
            return claim
    pytest.fail(f"nothing checks: {advice.reason}")


def checked_game(deal, strict, slips):
    """Yields each hint's claim."""
    chance = random.Random(deal)
    session, coach = Session("calculation", deal, strict), Coach()
    while session.status() == PLAYING:
        advice = hint(coach, session)
        yield check(session, advice)
        slip = chance.random() < slips
        session.play(chance.choice(legal_moves(session.position)) if slip else advice.move)


def test_the_reasons_of_a_game_are_true():
    assert len(set(checked_game(2, True, 0))) > 10


@pytest.mark.soak
def test_every_reason_is_true_and_every_kind_is_met():
    met = set()
    for strict in (True, False):
        for deal, slips in enumerate([0, 0, 0, 0, 0, 0, 0.1, 0.3, 1], 1):
            met.update(checked_game(deal, strict, slips))
    assert met == {*ONTO_A_PILE, *ONTO_A_LADDER}


@pytest.mark.parametrize("claim", [*ONTO_A_PILE, *ONTO_A_LADDER])
def test_a_reason_fits_with_the_widest_names(claim):
    assert len(wrapped(claim.replace("*", "10"), 18)) <= 4
