"""Finds the fair deals, sorts them by difficulty and checks the grades. See docs/deals.md."""

from collections.abc import Sequence
from functools import partial
from statistics import NormalDist, fmean, stdev

from patience.games.deals import CHALLENGES, EASY, HARD, MEDIUM
from patience.rules.piles import height
from patience_tools.games import part
from patience_tools.parallel import run_all

GRADE_SIZE = 300
CHALLENGE_COUNT = 100


def ease(game: str, deal: int) -> tuple[int, int]:
    """How many of the weaker players win, and how far they all get."""
    graders = part(game, "graders")
    results = graders.results(deal)
    return results.count(graders.WON), sum(results)


def _ease_if_fair(game: str, deal: int) -> tuple[int, int] | None:
    return ease(game, deal) if part(game, "graders").is_fair(deal) else None


def fair_deals(game: str, deals: Sequence[int]) -> list[int]:
    """The easiest comes first."""
    found = zip(deals, run_all(partial(_ease_if_fair, game), deals, "deal"), strict=True)
    eases = {deal: value for deal, value in found if value}
    return sorted(eases, key=eases.__getitem__, reverse=True)


def share_out(fair: list[int], challenges: list[int]) -> dict[int, list[int]]:
    """The grades are the two ends and the middle, each with the challenges of its third.

    If there are no challenges yet, new ones step evenly through the grades.
    """
    lists, graded = {}, []
    for third, which in enumerate((EASY, MEDIUM, HARD)):
        aim = third * (len(fair) - 1) / 2
        ranks = range(third * len(fair) // 3, (third + 1) * len(fair) // 3)
        wanted = sorted(ranks, key=lambda rank: (fair[rank] not in challenges, abs(rank - aim)))
        grade = [fair[rank] for rank in sorted(wanted[:GRADE_SIZE])]
        lists[which] = sorted(grade)
        graded += grade
    lists[CHALLENGES] = challenges or [
        graded[n * len(graded) // CHALLENGE_COUNT] for n in range(CHALLENGE_COUNT)
    ]
    return lists


def beginner_cards(game: str, deal: int) -> int:
    """The cards sent up by a player that shares nothing with the coach or the graders."""
    session = part(game, "beginner").play(deal, strict=True)
    return sum(height(session.position, place) for place in session.rules.FOUNDATIONS)


def check(game: str, deals: Sequence[int]) -> str:
    cards = [beginner_cards(game, deal) for deal in deals]
    reach = NormalDist().inv_cdf(0.975) * stdev(cards) / len(cards) ** 0.5
    return f"the beginner sends up {fmean(cards):.1f} +- {reach:.1f} cards"
