"""The Hypotenuse coach: plans as far as the next card to turn, and follows that plan.

Following it always ends the game. A forward move or a deal leaves fewer cards in the stock, or
fewer on the table, or fewer out of sequence; and the coach never splits a run twice in a row.
"""

from __future__ import annotations

from patience import load
from patience.games.advice import Advice
from patience.games.hypotenuse.coach.reasons import reason, splits
from patience.games.hypotenuse.rules import DEAL, play, safe_move
from patience.games.hypotenuse.tableau import UP, cards_moved, home
from patience.rules import NO_MOVE, PLACES
from patience.rules.piles import top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

# Each needs only those before it. Loaded one at a time, they neither nest nor hold up a press.
_PARTS = "table steps piles runs score search order plan"


def _freed(position: bytearray, move: int) -> bool:
    """Whether the move just made looks like a split, and has freed a card that can go up."""
    source, target = divmod(move, PLACES)
    card = top(position, source)
    if move == DEAL or target == UP or not card:
        return False
    return bool(home(position, card) and cards_moved(position, target, source))


class Coach:
    def __init__(self) -> None:
        self._position = bytearray()
        self._plan: list[int] = []  # the moves to make from there
        self._turns = False  # whether the last of them turns a card up

    def think(self, seen: bytearray, moves: bytes) -> Generator[None, None, Advice]:
        if self._plan and seen != self._position:
            play(self._position, self._plan.pop(0))
        if seen != self._position or not self._plan:
            self._plan = []  # in case the search is cancelled
            self._turns = False
            plan = [safe_move(seen)]
            if plan[0] == NO_MOVE:
                for part in _PARTS.split():
                    module = load("games.hypotenuse.coach." + part)
                    yield None
                plan, self._turns = yield from module.make_plan(seen)
                if splits(seen, plan[0]) and moves and _freed(seen, moves[-1]):
                    plan, self._turns = [moves[-1] // PLACES * PLACES + UP], False
            self._position = seen
            self._plan = plan
        return Advice(self._plan[0], reason(seen, self._plan, self._turns))
