"""Says why a move lost Calculation, and claims no more than it can prove."""

from __future__ import annotations

from patience.games.advice import Mistake
from patience.games.calculation.coach.proof import Prover
from patience.games.calculation.rules import FOUNDATIONS, PILES, STOCK, ladder_rank, legal_moves
from patience.rules import PLACES
from patience.rules.cards import KING, RANK, rank_name
from patience.rules.piles import height, pile, top, transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from patience.games.advice import Marks

_PROOF_STEPS = 1000
_KNOT_STEPS = 100  # for each card
_LUCK_STEPS = 1500
_POSITION_STEPS = 8  # the cost of starting on a position


def blame(
    before: bytearray, number: int, move: int, better: int, proved: bool
) -> Generator[None, None, Mistake]:
    """`before` has its stock face up. If `proved`, the move is known to leave no plan."""
    after = _after(before, move)
    prover = Prover(_PROOF_STEPS)
    hopeful = not proved and (yield from prover.find_either_way(after))
    if not hopeful and prover.steps:
        reason, marks = yield from _blockage(before, move)
        return Mistake(number, better, "Lost here: " + reason, marks)
    source, target = divmod(move, PLACES)
    card = top(before, source)
    cards = [card, top(before, target)] if target < PILES else [card]
    misfit = yield from _misfit(after)
    if not misfit and hopeful:
        place = "on the " + rank_name(cards[-1]) if cards[-1] not in (0, card) else "there"
        reason = f"The {rank_name(card)} {place} could work, but no win was found with this stock"
    elif not misfit:
        reason = "No win was found after this move"
    elif misfit == top(before, STOCK):
        reason = f"Lost here: it leaves no safe place for the turned {rank_name(misfit)}"
        cards.append(misfit)
    elif hopeful:
        reason = f"Lost here, by bad luck: a coming {rank_name(misfit)} has no safe place"
    else:
        reason = "Lost here: no way to play on from this move wins"
    return Mistake(number, better, reason, _marks(before, cards, cards))


def dead_end(before: bytearray, number: int, move: int) -> Generator[None, None, Mistake | None]:
    """For a move that is known to leave no plan, in a game that may have been lost already.

    None unless another move would have left one.
    """
    for other in legal_moves(before):
        if other != move and (
            yield from Prover(_KNOT_STEPS).find_either_way(_after(before, other))
        ):
            reason, marks = yield from _blockage(before, move)
            return Mistake(number, other, "Dead end: " + reason, marks)
    return None


def _blockage(before: bytearray, move: int) -> Generator[None, None, tuple[str, Marks]]:
    source, target = divmod(move, PLACES)
    card = top(before, source)
    name = rank_name(card)
    knot = yield from _knot(_after(before, move))
    under = [other for other in pile(before, target) if other in knot]
    if target >= PILES:
        reason = f"with the {name} on that ladder, the marked cards are stuck"
    elif len(knot) == 2 and under:
        reason = f"the {name} buries the {rank_name(under[0])}, which must go up before it"
    else:
        reason = f"with the {name} there, the marked cards block each other"
    return reason, _marks(before, list(knot) + [card], under[-1:] + [card])


def _after(position: bytearray, move: int) -> bytearray:
    after = bytearray(position)
    transfer(after, move // PLACES, move % PLACES, 1)
    return after


def _knot(position: bytearray) -> Generator[None, None, list[int]]:
    """Waste cards that would have no plan even if all the others were back in the stock."""
    for place in range(PILES):
        for depth in range(height(position, place) - 1, -1, -1):
            fewer = bytearray(position)
            index, end = fewer[place] + depth, fewer[place + 1]
            fewer[index:end] = fewer[index + 1 : end] + fewer[index : index + 1]
            transfer(fewer, place, STOCK, 1)
            prover = Prover(_KNOT_STEPS)
            yield None
            if not (yield from prover.find_either_way(fewer)) and prover.steps:
                position = fewer
    return list(position[position[0] : position[PILES]])


def _misfit(start: bytearray) -> Generator[None, None, int]:
    """The card of the stock that no line of play gets past with a plan, or 0 if not proved."""
    prover = Prover(_LUCK_STEPS)
    furthest = start
    pending = [(start, legal_moves(start))]
    while pending:
        position, moves = pending[-1]
        if not moves:
            pending.pop()
            continue
        position = _after(position, moves.pop())
        prover.steps = max(0, prover.steps - _POSITION_STEPS)
        yield None
        plan = yield from prover.find_plan(position)
        if not prover.steps or plan and not height(position, STOCK):
            return 0
        if plan:
            pending.append((position, legal_moves(position)))
            if height(position, STOCK) < height(furthest, STOCK):
                furthest = position
    return top(furthest, STOCK)


def _marks(position: bytearray, cards: list[int], meant: list[int]) -> list[tuple[int, int]]:
    """Where `cards` lie, and the empty rungs for the ranks of those that are `meant`."""
    ranks = [card & RANK for card in meant]
    marks = []
    for place in range(STOCK + 1):
        if place in FOUNDATIONS:
            for rung in range(height(position, place), KING):
                if ladder_rank(place - PILES, rung) in ranks:
                    marks.append((place, rung))
        else:
            for depth, card in enumerate(pile(position, place)):
                if card in cards:
                    marks.append((place, depth))
    return marks
