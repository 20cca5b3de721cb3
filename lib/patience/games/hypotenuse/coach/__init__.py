"""The Hypotenuse coach: plans as far as the next card to turn, follows that plan and says why.

Following it always ends the game. A forward move or a deal leaves fewer cards in the stock, or
fewer on the table, or fewer out of sequence; and the coach never splits a run twice in a row.
"""

from __future__ import annotations

from array import array

from patience.files import open_data
from patience.games.advice import Advice
from patience.games.hypotenuse.coach.score import WEIGHTS
from patience.games.hypotenuse.coach.search import Search
from patience.games.hypotenuse.coach.table import MOVE, THEN_UP, Table
from patience.games.hypotenuse.rules import DEAL, RULES
from patience.games.naming import named
from patience.rules import NO_MOVE, PLACES
from patience.rules.cards import FACE_DOWN
from patience.rules.piles import top
from patience.tableau.rules import UP, run_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator, Sequence
    from typing import Any

    from patience.games.advice import Marks, Step

MOST_WORK = 150_000  # for one search, in thousands of instructions


def read_weights(table: Table) -> array[int]:
    file = open_data("games/hypotenuse/data/weights.bin")
    file.seek(table.deals_left * WEIGHTS)
    # In halves, or the bytes would need a second long gap in the heap.
    weights = array("b", file.read(WEIGHTS // 2))
    weights += array("b", file.read(WEIGHTS - len(weights)))
    file.close()
    return weights


def _make_plan(seen: bytearray) -> Generator[None, None, tuple[list[int], bool]]:
    """Returns the moves to make, and whether the last one turns a card up. No other does."""
    table = Table(seen)
    weights = read_weights(table)
    yield None
    search = Search(table, weights, MOST_WORK)
    yield None
    while search.visit() and search.visit():  # a yield costs a turn of the main loop
        yield None
    yield None
    turns = search.choose_line()
    plan = []
    for index in range(search.length - 1, -1, -1):
        step = search.line[index]
        source, target = divmod(step & MOVE, PLACES)
        if step and target != UP:
            plan.append(step & MOVE)
        if step & THEN_UP:
            plan.append(source * PLACES + UP)
    return plan or [DEAL], turns


def splits(position: bytearray, move: int) -> bool:
    """Whether a legal move takes only part of a run to another pile."""
    source, target = divmod(move, PLACES)
    if move == DEAL or target == UP:
        return False
    start = position[source + 1] - RULES.cards_moved(position, source, target)
    return start > run_start(position, source)


def _freed(position: bytearray, move: int) -> bool:
    """Whether the move just made looks like a split, and has freed a card that can go up."""
    source, target = divmod(move, PLACES)
    card = top(position, source)
    if move == DEAL or target == UP or not card:
        return False
    return bool(RULES.home(position, card) and RULES.cards_moved(position, target, source))


def reason(seen: bytearray, plan: list[int], turns: bool) -> tuple[str, Marks]:
    """What the plan's first move is for. `turns` tells that its last move turns a card up."""
    move = plan[0]
    if move == DEAL:
        left = RULES.forward_move(seen) != NO_MOVE
        return "Dealing now looks best" if left else "No useful move is left", ()
    source, target = divmod(move, PLACES)
    start = seen[source + 1] - (1 if target == UP else RULES.cards_moved(seen, source, target))
    beneath = seen[start - 1] if start > seen[source] else 0
    mark = source, start - 1 - seen[source]
    if beneath == FACE_DOWN:
        return "Turns up a card", (mark,)
    if move == RULES.safe_move(seen):
        return "Safe to send up", ()
    # The plan's next use of this pile says most about the move.
    for later in plan[1:]:
        if later == source * PLACES + UP:
            return named(seen, "Frees the %s to go up", mark)
        if later % PLACES == source:
            if not beneath:
                return "Makes a gap for a king", ()
            return named(seen, "Frees the %s to build on", mark)
        if later // PLACES == source:
            return named(seen, "Frees the %s to move", mark)
    if turns:
        return f"Turns a card in {len(plan)} moves", ()
    if not beneath:
        return "Empties a pile", ()
    return ("Builds up a foundation", ()) if target == UP else named(seen, "Uncovers the %s", mark)


class Coach:
    def __init__(self, memory: Any = None) -> None:
        self._position = bytearray()
        self._plan = b""  # the moves to make from there
        self._turns = False  # whether the last of them turns a card up
        if memory:
            self._position, self._plan, self._turns = memory

    @property
    def memory(self) -> object:
        return self._position, self._plan, self._turns

    def think(self, seen: bytearray, moves: Sequence[int]) -> Generator[None, None, Advice]:
        plan = yield from self.choose(seen, moves)
        return Advice(self._explained(bytearray(seen), plan))

    def _explained(self, position: bytearray, plan: list[int]) -> Iterator[Step]:
        """A step at a time, since a line may have 60 moves."""
        turns = self._turns
        for done, move in enumerate(plan):
            words, marks = reason(position, plan[done:], turns)
            yield move, words, marks, 0
            RULES.play(position, move)

    def choose(self, seen: bytearray, moves: Sequence[int]) -> Generator[None, None, list[int]]:
        position, plan, turns = bytearray(self._position), list(self._plan), self._turns
        while plan and position != seen:
            RULES.play(position, plan.pop(0))
        if not plan:
            plan, turns = [RULES.safe_move(seen)], False
            if plan[0] == NO_MOVE:
                plan, turns = yield from _make_plan(seen)
                if splits(seen, plan[0]) and moves and _freed(seen, moves[-1]):
                    plan, turns = [moves[-1] // PLACES * PLACES + UP], False
        self._position, self._plan, self._turns = seen, bytes(plan), turns
        return plan
