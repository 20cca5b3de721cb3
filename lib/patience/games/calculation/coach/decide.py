"""Shares out the work on a turned card: little for an easy one, more for a doubtful one."""

from __future__ import annotations

from patience.games.calculation.coach.plan import SLOT_RANKS, right_way_up, upside_down
from patience.games.calculation.coach.score import SCALE, STOCK_CARDS, Scorer
from patience.games.calculation.coach.search import Search
from patience.games.calculation.rules import STOCK, legal_moves
from patience.rules import PLACES
from patience.rules.cards import RANK
from patience.rules.piles import STRICT, height, top, transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from patience.games.calculation.coach.search import Option

_CONFIDENT = 5 * SCALE // 2  # a chance of 92%
_KEPT = 7  # options
_REMEMBERED = 32  # scores
_DRAFTS = 4  # new plans in a round
_DRAFTS_KEPT = 3
_DRAFT_STEPS = 300  # for all of a round's drafts
# The rest is in the search's units of work, which unlike time repeat on every machine.
_STEP_WORK = 7
_PROOF_WORK = 40
_CARRIED_PLACING = 2600
_CARRIED_IMPROVING = 3600
_DRAFTING = 3000
_PLACING = 400
_IMPROVING = 1200
_CARRIED_LAST_ROUND = 13000
_LAST_ROUND = 17000  # none starts after this
_RESCUE = 17000  # where a rescue gives up


def decide(
    seen: bytearray, plans: list[bytearray], carried: bool, proof_steps: int
) -> Generator[None, None, list[Option]]:
    """The best options that agree on where the turned card goes, if it finds a place.

    `plans` were `carried` from the last card, or else are a new one that took `proof_steps`.
    """
    rank = top(seen, STOCK) & RANK
    search = Search(Scorer(seen[STRICT], STOCK_CARDS - height(seen, STOCK), _REMEMBERED), _KEPT)
    best = search.best
    search.work = proof_steps * _STEP_WORK
    starts = plans
    seed = 1
    last_round = _CARRIED_LAST_ROUND if carried else _LAST_ROUND
    while not best or best[0].score < _CONFIDENT and search.work < last_round:
        if not carried:
            # Swaps soon get stuck, so each round starts from plans of its own.
            starts = yield from _draft(search, seen, plans[0] if seed == 1 else None, seed)
            seed += _DRAFTS
        limit = search.work + (_CARRIED_PLACING if carried else _PLACING)
        for plan in starts:
            if search.work < limit:
                yield from search.place(plan, rank, bool(seen[STRICT]))
        if not best:
            yield from _rescue(search, seen)
        if not best:
            break
        yield from search.improve(rank, _CARRIED_IMPROVING if carried else _IMPROVING)
        carried = False
    return [option for option in best if option.moves == best[0].moves]


def _draft(
    search: Search, seen: bytearray, known: bytearray | None, first_seed: int
) -> Generator[None, None, list[bytearray]]:
    """The best of a few new plans and the `known` one, improved. The work counts for `search`."""
    from patience.games.calculation.coach.proof import Prover  # most cards need none

    drafts = Search(search.scorer, _DRAFTS_KEPT)
    if known:
        drafts.offer(known, b"")
    prover = Prover(_DRAFT_STEPS)
    # The prover gives each card an early rung. Every other round works back from the kings and
    # so gives late ones, which finds good plans that no swaps of the first kind would reach.
    position, mirror = upside_down(seen) if first_seed // _DRAFTS % 2 else (seen, None)
    ranks = bytes(SLOT_RANKS[slot] for slot in mirror) if mirror else SLOT_RANKS
    for seed in range(first_seed, first_seed + _DRAFTS):
        yield None
        plan = yield from prover.find_plan(position, seed, ranks)
        if plan:
            drafts.offer(right_way_up(plan, mirror) if mirror else plan, b"")
    yield from drafts.improve(top(seen, STOCK) & RANK, _DRAFTING)
    search.work += drafts.work + _DRAFTS * _PROOF_WORK + (_DRAFT_STEPS - prover.steps) * _STEP_WORK
    search.prepared = False
    return [option.plan for option in drafts.best]


def _rescue(search: Search, seen: bytearray) -> Iterator[None]:
    """No plan at hand has room for the turned card, but the prover may know one that does."""
    from patience.games.calculation.coach.proof import Prover

    steps = max(0, _RESCUE - search.work) // _STEP_WORK
    prover = Prover(steps)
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
