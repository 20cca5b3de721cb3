"""Finds the fair deals, sorts them by difficulty and checks the grades. See docs/deals.md."""

from collections.abc import Sequence
from functools import partial
from itertools import compress
from statistics import NormalDist, fmean, stdev

from patience.games.deals import CHALLENGES, EASY, HARD, MEDIUM
from patience.player.progress import CHALLENGE_COUNT
from patience.rules import WON
from patience.rules.piles import height
from patience_tools.games import part
from patience_tools.parallel import run_all

_BATCH = 40


def ease(game: str, variant: str, deal: int) -> tuple[int, int]:
    """How many of the weaker players win, and how far they all get."""
    graders = part(game, "graders")
    results = graders.results(deal, variant)
    return results.count(graders.WON), sum(results)


def _is_fair(game: str, variant: str, deal: int) -> bool:
    return bool(part(game, "graders").is_fair(deal, variant))


def _first_fair(game: str, variant: str, deals: list[int], count: int) -> list[int]:
    """The coach is dear, so it plays only as many as it must."""
    fair: list[int] = []
    while deals and len(fair) < count:
        size = max(_BATCH, count - len(fair))
        batch, deals = deals[:size], deals[size:]
        fair += compress(batch, run_all(partial(_is_fair, game, variant), batch, "deal"))
    return fair[:count]


def grade(game: str, variant: str, challenges: list[int]) -> dict[int, list[int]]:
    """Each grade is the fair deals nearest to its aim, and the fair challenges nearest to that.

    If there are no challenges yet, new ones step evenly through the grades.
    """
    graders = part(game, "graders")
    deals = sorted({*graders.DEALS, *challenges})
    eases = dict(zip(deals, run_all(partial(ease, game, variant), deals, "deal"), strict=True))
    ranks = {deal: n for n, deal in enumerate(sorted(deals, key=eases.__getitem__, reverse=True))}
    aims = [share * (len(deals) - 1) for share in graders.AIMS]
    lists, graded = {}, []
    for which, aim in zip((EASY, MEDIUM, HARD), aims, strict=True):
        own = [deal for deal in deals if min(aims, key=lambda a: abs(a - ranks[deal])) == aim]
        own.sort(key=lambda deal: (deal not in challenges, abs(ranks[deal] - aim)))
        fair = _first_fair(game, variant, own, graders.GRADE_SIZE)
        lists[which] = sorted(fair)
        graded += sorted(fair, key=ranks.__getitem__)
    lists[CHALLENGES] = challenges or [
        graded[n * len(graded) // CHALLENGE_COUNT] for n in range(CHALLENGE_COUNT)
    ]
    return lists


def check(game: str, variant: str, deals: Sequence[int]) -> str:
    """By a player that shares nothing with the coach or the graders."""
    games = [part(game, "beginner").play(deal, variant) for deal in deals]
    cards = [sum(height(each.position, n) for n in each.rules.FOUNDATIONS) for each in games]
    wins = sum(each.status() == WON for each in games)
    reach = NormalDist().inv_cdf(0.975) * stdev(cards) / len(cards) ** 0.5
    return (
        f"the beginner wins {wins} of {len(deals)}, and sends up {fmean(cards):.1f} +- {reach:.1f}"
    )
