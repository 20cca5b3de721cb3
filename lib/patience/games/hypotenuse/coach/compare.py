"""Compares a move with the coach's best line, knowing only what the player saw before it."""

from __future__ import annotations

from patience.games.hypotenuse.coach import read_weights
from patience.games.hypotenuse.coach.score import BIAS, BIAS_STEP
from patience.games.hypotenuse.coach.search import LIFT, NODE, NODE_BITS, Search
from patience.games.hypotenuse.coach.table import MOVE, THEN_UP, Table, copy
from patience.games.hypotenuse.rules import DEAL, RULES
from patience.rules import PLACES
from patience.rules.piles import height, top, turn_down
from patience.tableau.rules import UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

_DOUBLING = 89  # a score that is this much higher has twice the odds
_DOUBLINGS = 8  # odds are cut off this far on either side of even


def _chance(score: int) -> int:
    """Of a win, in thousandths. Whole numbers give every machine the same answer."""
    lifted = max(0, min(score + _DOUBLINGS * _DOUBLING, 2 * _DOUBLINGS * _DOUBLING))
    odds = (_DOUBLING + lifted % _DOUBLING) << lifted // _DOUBLING
    even = _DOUBLING << _DOUBLINGS
    return 1000 - 1000 * even // (odds + even)


def _look(seen: bytearray, work: int, percent: int) -> Generator[int, None, tuple[int, int, bytes]]:
    """Returns the chance of the best finished line, the most to hope for, and that line's moves.

    With no `work`, both chances are those of dealing at once.
    """
    table = Table(seen)
    line = bytearray()
    while work and table.safe:  # a search cannot start at a safe card
        line.append(table.steps[0] & MOVE)
        table.take(table.steps[0])
        table.list_steps()
    copy(table.first_links, table.links)
    copy(table.first_heights, table.heights)
    yield percent
    search = Search(table, read_weights(table), work)
    bias = search.weights[BIAS] * BIAS_STEP
    if not work:
        chance = _chance(search.scorer.score(table, search.weights) + bias)
        return chance, chance, b""
    yield percent
    while search.visit():
        yield percent
    found = hoped = search.best >> NODE_BITS
    if max(search.ratings) > 0:  # it was cut off, so a line may yet finish well
        hoped = max(found, -min(search.ratings))
    first = len(line)
    node = search.best & NODE
    while node:
        step = search.steps[node]
        if step & THEN_UP:
            line[first:first] = bytes(((step & MOVE) // PLACES * PLACES + UP,))
        if (step & MOVE) % PLACES != UP:
            line[first:first] = bytes((step & MOVE,))
        node = search.parents[node]
    return _chance(found - LIFT + bias), _chance(hoped - LIFT + bias), bytes(line)


def compare(
    seen: bytearray, move: int, work: int, percent: int, rough: bool
) -> Generator[int, None, tuple[int, bytes]]:
    """Returns the thousandths of a win that the move gave up, and the better line.

    The move has the benefit of any doubt, unless the answer is to be `rough`. Yields `percent`.
    """
    found, hoped, line = yield from _look(seen, work, percent)
    if move in list(line):  # at most the order differs
        return 0, line
    after = bytearray(seen)
    if move != DEAL:
        RULES.play(after, move)
        source = move // PLACES
        if height(after, source) and not top(after, source):
            turn_down(after, source)  # the player did not know that card yet
    _, left, _ = yield from _look(after, 0 if move == DEAL else work, percent)
    return (hoped if rough else found) - left, line
