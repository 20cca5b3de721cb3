"""Finds a game's worst moves: a glance at every move, and then a close look at a few."""

from __future__ import annotations

from patience.games.advice import Review
from patience.games.hypotenuse.coach import splits
from patience.games.hypotenuse.coach.compare import compare
from patience.games.hypotenuse.coach.words import explain
from patience.games.hypotenuse.rules import DEAL, RULES
from patience.games.hypotenuse.tableau import FIRST_FOUNDATION
from patience.rules import PLACES
from patience.rules.cards import RANK, RED, suit
from patience.rules.piles import height, seen, top
from patience.tableau.rules import UP, run_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

# Work is for one search, in thousands of instructions. To compare a move takes one or two.
_GLANCES_WORK = 180_000  # shared out among the moves
_LONGEST_GLANCE = 10_000
_CLOSE_WORK = 25_000
_CLOSE_LOOKS = 3
_CLEARLY = 30  # the thousandths of a win that a mistake gives up, at least
_GLANCING = 70  # the percent of the work that is done before the close looks


def _is_harmless(position: bytearray, move: int) -> bool:
    """Whether it sends up a safe card, or can be taken back by another move."""
    source, target = divmod(move, PLACES)
    if move == DEAL:
        return False
    if target == UP:
        # The rules' `safe_move` names only the first of several safe cards.
        card = top(position, source)
        other = 0 if card & RED else 2
        suits = (suit(card), other, other + 1)
        lowest = min(height(position, FIRST_FOUNDATION + 2 * each + 1) for each in suits)
        return lowest >= (card & RANK) - 1
    if height(position, target):
        return splits(position, move)
    return run_start(position, source) == position[source]  # a king goes from gap to gap


def _replay(position: bytearray, moves: bytes, percent: int) -> Generator[int, None, None]:
    for move in moves:
        RULES.play(position, move)
        yield percent


def review(start: bytearray, moves: bytes) -> Generator[int, None, Review]:
    position = bytearray(start)
    choices = 0
    for move in moves:
        choices += not _is_harmless(position, move)
        RULES.play(position, move)
        yield 0

    work = min(_GLANCES_WORK // max(choices, 1), _LONGEST_GLANCE)
    suspects: list[tuple[int, int]] = []  # minus the loss, to sort worst first, and the index
    position[:] = start
    for index, move in enumerate(moves):
        percent = index * _GLANCING // len(moves)
        if not _is_harmless(position, move):
            loss, _ = yield from compare(seen(position), move, work, percent, True)
            if loss > 0:
                suspects = sorted(suspects + [(-loss, index)])[:_CLOSE_LOOKS]
        RULES.play(position, move)
        yield percent

    found = []
    for done, (_, index) in enumerate(suspects):
        percent = _GLANCING + done * (100 - _GLANCING) // len(suspects)
        position[:] = start
        yield from _replay(position, moves[:index], percent)
        loss, line = yield from compare(seen(position), moves[index], _CLOSE_WORK, percent, False)
        if loss >= _CLEARLY:
            found.append((-loss, index, line))
    if not found:
        return Review([], None, "The coach found no move that was clearly better than yours.")

    mistakes = []
    for _, index, line in sorted(found):
        position[:] = start
        yield from _replay(position, moves[:index], 99)
        mistakes.append(explain(seen(position), index + 1, moves[index], line))
    return Review(mistakes, None)
