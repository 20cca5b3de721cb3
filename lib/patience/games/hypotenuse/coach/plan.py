"""Runs one search of the Hypotenuse coach: finds it memory and weights, and reads off its moves."""

from __future__ import annotations

from patience.files import open_data
from patience.games.hypotenuse.coach.order import shortest_turn
from patience.games.hypotenuse.coach.search import (
    BEST,
    KEYS,
    KINDS,
    LONGEST_LINE,
    NODE,
    NODES,
    grow,
    trace,
)
from patience.games.hypotenuse.coach.table import (
    CARDS_SIZE,
    MOST_STEPS,
    MOVE,
    TABLE_SIZE,
    THEN_UP,
    read,
)
from patience.games.hypotenuse.coach.terms import ENDS, NOTES_SIZE, NOWHERE, WEIGHTS
from patience.games.hypotenuse.rules import DEAL
from patience.games.hypotenuse.tableau import STOCK, UP
from patience.games.zeros import zeros
from patience.rules import PLACES
from patience.rules.cards import FACE_DOWN
from patience.rules.piles import STRICT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

MOST_WORK = 150_000  # for one search, in thousands of instructions; loading must fit on top


def make_plan(seen: bytearray) -> Generator[None, None, tuple[list[int], bool]]:
    """Returns the moves to make, and whether the last one turns a card up. No other does."""
    root = bytearray(TABLE_SIZE)
    cards = bytearray(CARDS_SIZE)
    read(seen, root, cards)
    file = open_data("games/hypotenuse/data/weights.bin")
    file.seek(root[STOCK] * WEIGHTS)
    weights = zeros("b", WEIGHTS)
    file.readinto(weights)
    file.close()
    blank = bytearray(bytes((NOWHERE,)) * ENDS + bytes(NOTES_SIZE - ENDS))
    model = (root, root[:], cards, blank[:], blank, bytearray(FACE_DOWN), bytes(FACE_DOWN))
    ratings = zeros("i", NODES)
    links = ratings[:]
    line = ratings[:LONGEST_LINE]
    tree = (
        ratings,
        links,
        zeros("h", NODES),
        bytearray(KEYS // 8 + 1),
        zeros("h", KINDS),
        line,
        line[:MOST_STEPS],
    )
    ratings[0] = NODE + 1  # the root: node 0, with any promise
    tally = [1, 0, MOST_WORK, seen[STRICT], 0, 0]  # the search names its places
    while grow(tree, model, weights, tally):
        yield
    yield
    length = trace(links, tally[BEST] & NODE, line)
    turns = shortest_turn(root, cards, line, length)
    plan = []
    for index in range(length - 1, -1, -1):
        move = line[index] & MOVE
        if line[index]:
            plan.append(move)
            if line[index] & THEN_UP and move % PLACES != UP:
                plan.append(move - move % PLACES + UP)
    return plan or [DEAL], turns > 0
