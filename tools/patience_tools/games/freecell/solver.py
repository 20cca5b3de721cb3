"""Decides a position. The coach's search finds most wins, and a complete one does the rest."""

import heapq
import time
from collections.abc import Iterator
from functools import lru_cache

from patience.games.freecell.rules import FIRST_FOUNDATION, PILES, RULES
from patience.games.freecell.search import Search
from patience.games.freecell.words import with_safe_moves
from patience.rules import NO_MOVE, count_of, move_of, source_of, target_of
from patience.rules.cards import rank
from patience.rules.piles import top, transfer
from patience.tableau.cells import CELL
from patience.tableau.rules import UP, builds_on
from patience_tools.coaching import finished

_SEARCHES = 8
_STEPS = 500


def solve(position: bytearray, seconds: float) -> tuple[str, list[int]]:
    """Returns "winnable" with the moves, "unwinnable" after a complete search, or "unknown"."""
    deadline = time.monotonic() + seconds
    for seed in range(_SEARCHES):
        search = Search(seed, width=_STEPS)
        for _ in search.run(position, _STEPS):
            if time.monotonic() > deadline:
                return "unknown", []
        if search.win is not None:
            return "winnable", finished(with_safe_moves(position, search.win))
        if not search.narrowed:
            break
    return complete_search(position, deadline)


def _single_moves(position: bytearray) -> Iterator[tuple[int, int]]:
    """Each move of one card, and where it lands. Every move of a run is a series of these."""
    if (safe := RULES.safe_move(position)) != NO_MOVE:
        yield safe, RULES.home(position, top(position, source_of(safe)))
        return
    tops = [top(position, place) for place in range(FIRST_FOUNDATION)]
    cell = RULES.free_cell(position)
    for source, card in enumerate(tops):
        if not card:
            continue
        if home := RULES.home(position, card):
            yield move_of(source, UP), home
        if cell and source < PILES:
            yield move_of(source, CELL), cell
        for target, under in enumerate(tops[:PILES]):
            if not under or builds_on(card, under):
                yield move_of(source, target, not under), target


@lru_cache(maxsize=1 << 16)
def _disorder(cards: bytes) -> int:
    """Its breaks, and its cards above a lower one."""
    return sum(
        2 * (not builds_on(cards[n], cards[n - 1])) + (rank(cards[n]) > min(map(rank, cards[:n])))
        for n in range(1, len(cards))
    )


def complete_search(start: bytearray, deadline: float) -> tuple[str, list[int]]:
    """Tries the tidiest position first, and leaves none out."""
    waiting: list[tuple[int, bytearray, tuple[int, ...]]] = [(0, start, ())]
    met = set()
    while waiting:
        if time.monotonic() > deadline:
            return "unknown", []
        _, position, moves = heapq.heappop(waiting)
        if position[FIRST_FOUNDATION] == position[0]:
            return "winnable", list(_plain(start, moves))
        for move, landing in _single_moves(position):
            after = bytearray(position)
            transfer(after, source_of(move), landing, 1)
            columns = sorted(bytes(after[after[n] : after[n + 1]]) for n in range(PILES))
            key = b"\0".join([*columns, after[FIRST_FOUNDATION : after[0]]])
            if key not in met:
                met.add(key)
                cost = 3 * after[FIRST_FOUNDATION] - after[PILES] + sum(map(_disorder, columns))
                cost = 4 * cost + len(moves)
                heapq.heappush(waiting, (cost, after, (*moves, move)))
    return "unwinnable", []


def _plain(start: bytearray, moves: tuple[int, ...]) -> Iterator[int]:
    """As `legal_moves` has them: with a count only where more cards might go."""
    position = bytearray(start)
    for move in moves:
        source, target = source_of(move), target_of(move)
        if count_of(move) and RULES.cards_moved(position, source, target) == 1:
            move = move_of(source, target)
        RULES.play(position, move)
        yield move
