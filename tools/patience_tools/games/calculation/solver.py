"""Solves Calculation with every card known.

A beam search finds wins fast, and a complete search, which takes turns with it, proves losses.
"""

import time
from collections.abc import Generator, Iterator
from typing import NamedTuple

from patience.games.calculation import rules as calculation
from patience.games.calculation.coach.beam import beam_search
from patience.games.calculation.coach.plan import due_moves
from patience.games.calculation.coach.proof import Prover
from patience.games.calculation.coach.score import Scorer
from patience.games.calculation.coach.search import Option
from patience.games.calculation.rules import FOUNDATIONS, PILES, STOCK, ladder_rank
from patience.rules import WON
from patience.rules.cards import KING, RANK
from patience.rules.piles import STRICT, height, pile

# A search yields often, so that the caller can watch the clock, and returns a win or None.
Steps = Generator[None, None, list[int] | None]

_PROOF_STEPS = 50_000
_REMEMBERED = 1_000_000  # positions, which is about 130 MB


def solve(position: bytearray, seconds: float) -> tuple[str, list[int]]:
    """Returns "winnable" with the moves, "unwinnable" after a complete search, or "unknown"."""
    deadline = time.monotonic() + seconds
    if calculation.status(position) == WON:
        return "winnable", []
    finder = widening_beams(position)
    prover = _complete_search(position)
    lead = 0.0  # how much longer the finder has had than the prover
    while (now := time.monotonic()) < deadline:
        # Nearly every deal is won by the first beams, so they get a head start.
        finding = lead < min(0.25, seconds / 4)
        try:
            next(finder if finding else prover)
        except StopIteration as end:
            if end.value is not None:
                return "winnable", end.value
            if not finding:
                return "unwinnable", []
            lead = float("inf")
        lead += (time.monotonic() - now) * (1 if finding else -3)
    return "unknown", []


def _ranks(position: bytearray, place: int) -> bytes:
    return bytes(card & RANK for card in pile(position, place))


def widening_beams(position: bytearray) -> Steps:
    plan = yield from Prover(_PROOF_STEPS).find_plan(position)
    cards = _ranks(position, STOCK)[::-1]
    scorer = Scorer(position[STRICT], 0)
    width = 1
    while plan and width < 100_000:
        best = yield from beam_search(scorer, position, cards, [Option(0, plan, b"")], width)
        if best:
            return list(best.moves) + due_moves(best.plan)
        width *= 3
    return None


def _complete_search(start: bytearray) -> Steps:
    """Tries every move, short of positions that are met again or proved hopeless."""
    for foundation in FOUNDATIONS:
        if not (yield from _can_finish_alone(start, foundation)):
            return None
    position = bytearray(start)
    lost: set[bytes] = set()

    def search() -> Steps:
        if calculation.status(position) == WON:
            return []
        piles = sorted(_ranks(position, place) for place in range(PILES))
        key = b"\0".join([*piles, bytes(height(position, place) for place in FOUNDATIONS)])
        if key in lost:
            return None
        yield None
        prover = Prover(_PROOF_STEPS)
        if (yield from prover.find_plan(position)) or not prover.steps:
            for move in reversed(calculation.legal_moves(position)):
                note = calculation.play(position, move)
                rest = yield from search()
                calculation.take_back(position, move, note)
                if rest is not None:
                    return [move, *rest]
        if len(lost) < _REMEMBERED:
            lost.add(key)
        return None

    return (yield from search())


class _Climb(NamedTuple):
    """How far one foundation has got. Cards are numbered in the order that they reach the table."""

    rung: int
    now: int  # the last card to arrive
    barred: tuple[int, ...]  # for each pile, a bit for each card that may not wait there


def _can_finish_alone(position: bytearray, foundation: int) -> Generator[None, None, bool]:
    """Whether one foundation could be finished if the cards that it does not use vanished.

    Every win contains such a finish, so a complete search of this smaller game can prove a loss.
    A card that waits on a pile bars that pile to the later rungs' cards that arrive meanwhile.
    """
    cards = [(rank, [place]) for place in range(PILES) for rank in _ranks(position, place)]
    start = _Climb(height(position, foundation), len(cards), (0,) * PILES)
    cards += [(rank, list(range(PILES))) for rank in _ranks(position, STOCK)[::-1]]
    failed: set[_Climb] = set()

    def choices(rung: int, now: int, barred: tuple[int, ...]) -> Iterator[_Climb]:
        wanted = ladder_rank(foundation - PILES, rung)
        for arrival, (rank, places) in enumerate(cards):
            if rank == wanted and arrival >= now:
                yield _Climb(rung + 1, arrival, barred)
            elif rank == wanted:
                for place in places:
                    if not barred[place] >> arrival & 1:
                        more = list(barred)
                        more[place] |= (1 << now) - (1 << arrival)
                        yield _Climb(rung + 1, now, tuple(more))

    def finish(climb: _Climb) -> Generator[None, None, bool]:
        if climb.rung == KING:
            return True
        if climb not in failed:
            yield None
            for higher in choices(*climb):
                if (yield from finish(higher)):
                    return True
            failed.add(climb)
        return False

    return (yield from finish(start))
