"""FreeCell's coach: finds a whole win, and explains each move by what follows it."""

from __future__ import annotations

from patience.games.advice import Advice
from patience.games.freecell.rules import RULES
from patience.games.freecell.search import Search
from patience.games.freecell.words import reason, with_safe_moves
from patience.rules import NO_MOVE, target_of
from patience.tableau.rules import UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator, Sequence

    from patience.games.advice import Step

_STEPS = 300  # of one search, after which other weights are likelier to win
_SEARCHES = 10
_MOST_REPEATS = 100
_SAFE = ("Safe: no card needs it", ())


def _repeats(moves: Sequence[int]) -> int:
    """How often two moves in a row have come again since a card went up."""
    pairs = set()
    index = len(moves) - 1
    while index > 0 and target_of(moves[index]) != UP:
        pairs.add(moves[index] << 12 | moves[index - 1])
        index -= 1
    return max(0, len(moves) - 1 - index - len(pairs))


class Coach:
    memory = None  # its line is a whole win, so it has nothing to carry on with

    def choose(self, seen: bytearray, moves: Sequence[int]) -> Generator[None, None, None]:
        yield None

    def think(self, seen: bytearray, moves: Sequence[int]) -> Generator[int | None, None, Advice]:
        # Hints that are each thought afresh could go in a circle. Other weights lead out of it.
        first = _repeats(moves)
        if first > _MOST_REPEATS and RULES.safe_move(seen) == NO_MOVE:
            return Advice([(NO_MOVE, "Going in circles: undo", (), 0)])
        for number in range(_SEARCHES):
            search = Search(first + number)
            work = search.run(seen, _STEPS)
            for _ in work:
                yield (number * _STEPS + search.steps) * 100 // (_SEARCHES * _STEPS)
            win, narrowed = search.win, search.narrowed
            del search, work  # there is no room for two
            if win is not None:
                return Advice(_explained(seen, (yield from with_safe_moves(seen, win))))
            if not narrowed:
                break
        return Advice([(NO_MOVE, "No win found: try undo", (), 0)])


def _explained(seen: bytearray, moves: list[int]) -> Iterator[Step]:
    """A step at a time, since there is no room for a whole win in words."""
    position = bytearray(seen)
    for index, move in enumerate(moves):
        words, marks = (
            _SAFE if move == RULES.safe_move(position) else reason(position, moves, index)
        )
        yield move, words, marks, 0
        RULES.play(position, move)
