"""A depth-first search that knows every card, for the review and for the PC's solver."""

from __future__ import annotations

from binascii import crc32

from patience.games.klondike.rules import DRAW, FIRST_FOUNDATION, PILES, RULES, STOCK, WASTE
from patience.games.klondike.steps import OWES, card_in, next_move, safe_step, steps, take
from patience.rules import NO_MOVE, PLACES
from patience.rules.cards import FACE_DOWN
from patience.rules.piles import transfer, turn_down, turn_up
from patience.tableau.rules import LIKE, PARENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Hashable

_STEP = (1 << 20) - 1
_TURNED = 1 << 20


def ranked(table: bytearray, last: int, every: bool = False) -> list[int]:
    """The steps by rules of thumb, which see no face-down card. The best is last."""
    if safe := safe_step(table, every):
        return [safe]
    depths, wanted = [], []
    for column in range(PILES):
        at, end = table[column], table[column + 1]
        while at < end and table[at] >= FACE_DOWN:
            at += 1
        depths.append(at - table[column])
        if at < end:
            wanted.append(PARENT[table[at]])
    stock = [card & LIKE for card in table[table[WASTE] : table[STOCK]]]
    for card in wanted:  # and the stock cards that those need in turn
        if card in stock and PARENT[card] not in wanted:
            wanted.append(PARENT[card])
    found = []
    for step in steps(table, last, every):
        source = step & 15
        left = source < PILES and table[source + 1] - table[source] - (step >> 8 & 31)
        if left and left == depths[source]:
            worth = 8 + left
        elif step >> 4 & 15 > PILES:
            worth = 6 if source < PILES else 5
        elif source == WASTE:
            worth = 7 if step >> 13 & LIKE in wanted else 3
            if worth == 3 and table[-2] == 1 and not (every or last & OWES):
                continue  # it stays within reach
        else:
            worth = 0 if source > PILES else 4 if not left else 2 if step & OWES else 1
        found.append(step | worth << 20)
    found.sort()
    return [step & _STEP for step in found]


def _checksum(table: bytearray) -> int:
    return crc32(table) >> 2


def search(
    table: bytearray,
    most: int,
    choices: Callable[[bytearray, int], list[int]] = ranked,
    key: Callable[[bytearray], Hashable] = _checksum,
) -> Generator[None, None, list[int] | None]:
    """The steps of a win; [] if there is none by these choices; None after `most` tables.

    It plays on the table that it is given.
    """
    met = {key(table)}
    path: list[int] = []  # each step, with _TURNED, and above that how many cards were drawn
    waiting = [0] + choices(table, 0)  # a 0 lies under the choices of each table
    while table[0] < table[FIRST_FOUNDATION]:
        if step := waiting.pop():
            drawn = table[-1]
            take(table, step)
            turned = step & 15 < PILES and turn_up(table, step & 15)
            path.append(step | _TURNED * turned | drawn << 21)
            waiting.append(0)
            if (mark := key(table)) not in met:
                if len(met) >= most:
                    return None
                met.add(mark)
                waiting += choices(table, step)
                if not len(met) % 12:
                    yield None
        elif path:
            _take_back(table, path.pop())
        else:
            break
    return [step & _STEP for step in path]


def _take_back(table: bytearray, step: int) -> None:
    source, count = step & 15, step >> 8 & 31
    if step & _TURNED:
        turn_down(table, source)
    transfer(table, step >> 4 & 15, source, 1 if source == WASTE else count)
    if source == WASTE:
        at, end = table[WASTE] + count, table[STOCK]
        table[at + 1 : end] = table[at : end - 1]
        table[at] = card_in(step)
        table[-1] = step >> 21


def moves_of(position: bytearray, plan: list[int]) -> Generator[None, None, bytearray]:
    """With the safe moves that the table makes by itself, so that hints can follow it."""
    position = bytearray(position)
    moves = bytearray()
    for step in plan:
        while (move := next_move(position, step)) != NO_MOVE:
            safe = RULES.safe_move(position)
            came_down = moves and moves[-1] // PLACES > STOCK
            moves.append(move if safe == NO_MOVE or came_down else safe)
            RULES.play(position, moves[-1])
            if not len(moves) % 24:
                yield None
            if moves[-1] == move != DRAW:
                break
    return moves
