"""Plays Calculation through cards whose order is known: for a review, a rescue and the solver."""

from __future__ import annotations

from patience.games.calculation.coach.proof import Prover
from patience.games.calculation.coach.score import STOCK_CARDS, Scorer
from patience.games.calculation.coach.search import Option, Search
from patience.games.calculation.rules import STOCK
from patience.rules.cards import RANK
from patience.rules.piles import STRICT, height

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

_KEPT = 12  # of the plans that follow from one
_IMPROVING = 500

_PROOF_STEPS = 600
_DRAFTS = 4
_DRAFT_STEPS = 150  # for all of them
_DRAFTING = 1500


def beam_search(
    scorer: Scorer, position: bytearray, cards: bytes, beam: list[Option], width: int
) -> Generator[None, None, Option | None]:
    """Follows the `width` best plans as `cards` are placed, starting with the turned one."""
    strict = position[STRICT]
    turned = STOCK_CARDS - height(position, STOCK)
    for card in cards:
        scorer.turn_to(turned)
        beam = yield from _place(scorer, beam, card & RANK, bool(strict), width)
        turned += 1
        if not beam:
            return None
    return beam[0]


def find_line(
    position: bytearray, cards: bytes, width: int
) -> Generator[None, None, Option | None]:
    """A way to place all of `cards` that leaves a plan. It is the same way every time."""
    plan = yield from Prover(_PROOF_STEPS).find_either_way(position)
    if not plan:
        return None
    if not cards:
        return Option(0, plan, b"")
    scorer = Scorer(position[STRICT], STOCK_CARDS - height(position, STOCK))
    beam = yield from _draft(scorer, position, plan, cards[0] & RANK, width)
    return (yield from beam_search(scorer, position, cards, beam, width))


def _draft(
    scorer: Scorer, position: bytearray, known: bytearray, rank: int, width: int
) -> Generator[None, None, list[Option]]:
    """The prover's first plan is merely possible, so look for better ones to start from."""
    search = Search(scorer, width)
    search.offer(known, b"")
    prover = Prover(_DRAFT_STEPS)
    for seed in range(1, _DRAFTS + 1):
        yield None
        plan = yield from prover.find_plan(position, seed)
        if plan:
            search.offer(plan, b"")
    yield from search.improve(rank, _DRAFTING)
    return search.best


def _place(
    scorer: Scorer, beam: list[Option], rank: int, strict: bool, width: int
) -> Generator[None, None, list[Option]]:
    options: dict[int, Option] = {}
    for earlier in beam:
        search = Search(scorer, _KEPT)
        yield from search.place(earlier.plan, rank, strict)
        if width > 1:
            yield from search.improve(rank, _IMPROVING)
        for option in search.best[:width]:
            option.moves = earlier.moves + option.moves
            options[option.score] = option
        if len(options) > 2 * width:  # the board has no room for them all
            for score in sorted(options)[:-width]:
                del options[score]
    return [options[score] for score in sorted(options, reverse=True)[:width]]
