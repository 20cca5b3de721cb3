"""Solves Calculation with every card known.

A beam search finds wins fast, and a complete search, which takes turns with it, proves losses.
"""

import time
from collections.abc import Generator, Iterator

from patience.games.calculation import rules as calculation
from patience.games.calculation.coach.plan import due_moves
from patience.games.calculation.coach.proof import Prover
from patience.games.calculation.coach.score import DECISIONS, Scorer
from patience.games.calculation.coach.search import Search
from patience.games.calculation.rules import FOUNDATIONS, PILES, STOCK, ladder_rank
from patience.rules import WON
from patience.rules.cards import KING, RANK
from patience.rules.piles import STRICT, height, pile

# A search yields often, so that the caller can watch the clock, and returns a win or None.
Steps = Generator[None, None, list[int] | None]

_PROOF_STEPS = 50_000
_KEPT = 12  # of the plans that follow from one
_IMPROVING_WORK = 500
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
    width = 1
    while plan and width < 100_000:
        moves = yield from _beam(position, plan, width)
        if moves is not None:
            return moves
        width *= 3
    return None


def _beam(position: bytearray, start: bytearray, width: int) -> Steps:
    """Follows the plans that the coach's tables like best through the real order of the stock."""
    strict = position[STRICT]
    stock = _ranks(position, STOCK)[::-1]
    beam = [(start, b"")]
    for turned, rank in enumerate(stock, DECISIONS - len(stock)):
        scorer = Scorer(strict, turned)
        options = {}
        for plan, line in beam:
            search = Search(scorer, _KEPT)
            yield from search.place(plan, rank, bool(strict))
            if width > 1:
                yield from search.improve(rank, _IMPROVING_WORK)
            for score, after, moves in search.best:
                options[score] = (after, line + moves)
        if not options:
            return None
        beam = [options[score] for score in sorted(options, reverse=True)[:width]]
    plan, line = beam[0]
    return list(line + due_moves(plan))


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


def _can_finish_alone(position: bytearray, foundation: int) -> Generator[None, None, bool]:
    """Whether one foundation could be finished if the cards that it does not use vanished.

    Every win contains such a finish, so a complete search of this smaller game can prove a loss.
    Cards are numbered in the order in which they reach the table. A card that waits on a pile
    from its arrival until `now` bars that pile to the later rungs' cards that arrive meanwhile.
    """
    cards = [(rank, [place]) for place in range(PILES) for rank in _ranks(position, place)]
    first_now = len(cards)
    cards += [(rank, list(range(PILES))) for rank in _ranks(position, STOCK)[::-1]]
    failed: set[tuple[int, ...]] = set()

    def choices(rank: int, now: int, barred: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        for arrival, (card, places) in enumerate(cards):
            if card == rank and arrival >= now:
                yield arrival, *barred
            elif card == rank:
                meanwhile = (1 << now) - (1 << arrival)
                for place in places:
                    if not barred[place] >> arrival & 1:
                        yield now, *barred[:place], barred[place] | meanwhile, *barred[place + 1 :]

    def climb(rung: int, state: tuple[int, ...]) -> Generator[None, None, bool]:
        if rung == KING:
            return True
        if (rung, *state) not in failed:
            yield None
            for after in choices(ladder_rank(foundation - PILES, rung), state[0], state[1:]):
                if (yield from climb(rung + 1, after)):
                    return True
            failed.add((rung, *state))
        return False

    return (yield from climb(height(position, foundation), (first_now, 0, 0, 0, 0)))
