"""Shares out a hint's work for Calculation: little for an easy card, more for a doubtful one."""

from __future__ import annotations

from patience.games.calculation.coach.score import DECISIONS, SCALE, Scorer
from patience.games.calculation.coach.search import Search
from patience.games.calculation.rules import STOCK, legal_moves
from patience.rules import PLACES
from patience.rules.cards import RANK
from patience.rules.piles import STRICT, height, top, transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from patience.games.calculation.coach.proof import Prover

PROOF_STEPS = 2000
_CONFIDENT = 5 * SCALE // 2  # a chance of 92%
_KEPT = 7
_DRAFTS = 4
_DRAFTS_KEPT = 3
_DRAFT_STEPS = 150  # for all of a round's drafts
# The rest is in the search's units of work.
_STEP_WORK = 7
_PROOF_WORK = 40
_CARRIED_PLACING = 2600
_CARRIED_IMPROVING = 3600
_DRAFTING = 1800
_PLACING = 400
_IMPROVING = 700
_LAST_ROUND = 13000  # none starts after this
_RESCUE = 17000  # where a rescue gives up


def decide(
    prover: Prover, seen: bytearray, plans: list[bytearray], new: bool
) -> Generator[None, None, tuple[bytes, list[bytearray]]]:
    """The moves up to and with the turned card's, and the plans for after them.

    `plans` are those carried from the last card, or else the prover's `new` one.
    If the card finds no place, there are no moves and the plans come back as they were.
    """
    rank = top(seen, STOCK) & RANK
    # Read afresh each time, so that between hints the menus have this memory.
    scorer = Scorer(seen[STRICT], DECISIONS - height(seen, STOCK))
    search = Search(scorer, _KEPT)
    best = search.best
    search.work = (PROOF_STEPS - prover.steps) * _STEP_WORK
    starts = plans
    salt = 0
    while not best or best[0][0] < _CONFIDENT and search.work < _LAST_ROUND:
        if new:
            # Swaps soon get stuck, so each round starts from plans of its own.
            drafts = Search(scorer, _DRAFTS_KEPT)
            if not salt:
                drafts.offer(plans[0], b"")
            prover.steps = _DRAFT_STEPS
            for _ in range(_DRAFTS):
                salt += 1
                yield None
                plan = yield from prover.find_plan(seen, salt)
                if plan:
                    drafts.offer(plan, b"")
            yield from drafts.improve(rank, _DRAFTING)
            starts = [option[1] for option in drafts.best]
            search.work += drafts.work + _DRAFTS * _PROOF_WORK
            search.work += (_DRAFT_STEPS - prover.steps) * _STEP_WORK
            search.resume()
        limit = search.work + (_PLACING if new else _CARRIED_PLACING)
        for plan in starts:
            if search.work < limit:
                yield from search.place(plan, rank, bool(seen[STRICT]))
        if not best:
            yield from _rescue(prover, search, seen)
        if not best:
            return b"", plans
        yield from search.improve(rank, _IMPROVING if new else _CARRIED_IMPROVING)
        new = True
    return best[0][2], [option[1] for option in best if option[2] == best[0][2]]


def _rescue(prover: Prover, search: Search, seen: bytearray) -> Iterator[None]:
    """No plan at hand has room for the turned card, but the prover may know one that does."""
    steps = prover.steps = max(0, _RESCUE - search.work) // _STEP_WORK
    for move in legal_moves(seen):
        if move // PLACES == STOCK:
            after = bytearray(seen)
            transfer(after, STOCK, move % PLACES, 1)
            yield None
            plan = yield from prover.find_plan(after)
            search.work += _PROOF_WORK
            if plan:
                search.offer(plan, bytes((move,)))
    search.work += (steps - prover.steps) * _STEP_WORK
