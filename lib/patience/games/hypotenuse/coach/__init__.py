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
from patience.rules import NO_MOVE, PLACES
from patience.rules.cards import FACE_DOWN, rank_name
from patience.rules.piles import top
from patience.tableau.rules import UP, run_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from typing import Any

    from patience.games.advice import Step

MOST_WORK = 150_000  # for one search, in thousands of instructions


def read_weights(table: Table) -> array[int]:
    file = open_data("games/hypotenuse/data/weights.bin")
    file.seek(table.deals_left * WEIGHTS)
    weights = array("b", file.read(WEIGHTS))  # the search reuses the gap that the bytes leave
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


def reason(seen: bytearray, plan: list[int], turns: bool) -> str:
    """What the plan's first move is for. `turns` tells that its last move turns a card up."""
    move = plan[0]
    if move == DEAL:
        return (
            "No useful move is left"
            if RULES.forward_move(seen) == NO_MOVE
            else "Dealing now looks best"
        )
    source, target = divmod(move, PLACES)
    start = seen[source + 1] - (1 if target == UP else RULES.cards_moved(seen, source, target))
    beneath = seen[start - 1] if start > seen[source] else 0
    if beneath == FACE_DOWN:
        return "Turns up a card"
    if move == RULES.safe_move(seen):
        return "Safe to send up"
    name = rank_name(beneath)
    # The plan's next use of this pile says most about the move.
    for later in plan[1:]:
        if later == source * PLACES + UP:
            return f"Frees the {name} to go up"
        if later % PLACES == source:
            return f"Frees the {name} to build on" if beneath else "Makes a gap for a king"
        if later // PLACES == source:
            return f"Frees the {name} to move"
    if turns:
        return f"Turns a card in {len(plan)} moves"
    if not beneath:
        return "Empties a pile"
    return "Builds up a foundation" if target == UP else f"Uncovers the {name}"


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
        position = bytearray(seen)
        steps: list[Step] = []
        reasons: dict[str, str] = {}  # one copy of each, since a line may have 60 moves
        for done, move in enumerate(plan):
            words = reason(position, plan[done:], self._turns)
            steps.append((move, reasons.setdefault(words, words), (), 0))
            RULES.play(position, move)
            yield None
        return Advice(steps)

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
