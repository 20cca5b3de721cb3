"""Searches Klondike with every card known. See docs/coach-klondike.md."""

import random
import time
from collections.abc import Callable
from functools import partial

from patience.games.klondike.hindsight import moves_of, ranked, search
from patience.games.klondike.rules import PILES, RULES, WASTE
from patience.games.klondike.steps import table_of
from patience.rules import WON
from patience.rules.piles import pile
from patience_tools.coaching import finished

_FIRST_TABLES = 500
_MOST_TABLES = 1_000_000  # which bounds the memory


def shaken(chance: random.Random, table: bytearray, last: int) -> list[int]:
    """The rules of thumb, with a slip now and then."""
    found = ranked(table, last)
    if len(found) > 1 and chance.random() < 0.3:
        found.append(found.pop(chance.randrange(len(found) - 1)))
    return found


def _key(table: bytearray) -> bytes:
    """Exact, but for what cannot matter: the order of the columns, and whole draws made."""
    stock = pile(table, WASTE)
    drawn = table[-1] if table[-1] % 3 and table[-1] < len(stock) else 0
    columns = sorted(pile(table, column) for column in range(PILES))
    return b"\0".join([*columns, stock, bytes([drawn])])


def solve(position: bytearray, seconds: float) -> tuple[str, list[int]]:
    """Ever longer tries with the likely steps. If those run out, it tries every legal move."""
    if RULES.status(position) == WON:
        return "winnable", []
    deadline = time.monotonic() + seconds
    choices: Callable[[bytearray, int], list[int]] = ranked
    every, chance = partial(ranked, every=True), random.Random(0)
    most = _FIRST_TABLES
    while True:
        work = search(table_of(position), most, choices, _key)
        try:
            while time.monotonic() < deadline:
                next(work)
            return "unknown", []
        except StopIteration as end:
            plan = end.value
        if plan:
            return "winnable", list(finished(moves_of(position, plan)))
        if choices is every:
            return "unknown" if plan is None else "unwinnable", []
        if plan is None:
            choices, most = partial(shaken, chance), min(most * 5 // 4, _MOST_TABLES)
        else:
            choices, most = every, _MOST_TABLES
