"""Looks back for the last position from which the coach's search finds a win."""

from __future__ import annotations

from patience.games.advice import Mistake, Review
from patience.games.freecell.rules import PILES, RULES
from patience.games.freecell.search import Search
from patience.games.freecell.words import with_safe_moves
from patience.games.naming import marked
from patience.rules.piles import height, top
from patience.tableau.rules import builds_on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from patience.games.advice import Marks

_STEPS = 120  # of one search
_ALL_STEPS = 800
_KEPT = 250  # of those, for a search from the start
_START_COST = 4  # of a search, in steps


def review(start: bytearray, moves: Sequence[int]) -> Generator[int, None, Review]:
    """It strides back from the end until it finds a win, and then halves the gap."""
    position = bytearray(start)
    notes = bytearray()
    won = -1  # after this many moves a win was found,
    failed = len(moves) + 1  # and after this many none
    win = None
    stride = 1
    spent = 0
    seed = 0
    dead = -1  # the fewest moves after which a search ran out of moves to try
    while spent < _ALL_STEPS and (win is None or failed - won > 1):
        made = max(0, failed - stride) if win is None else won + failed >> 1
        if win is None and spent > _ALL_STEPS - _KEPT:
            made = 0
        while len(notes) != made:
            if len(notes) < made:
                notes.append(RULES.play(position, moves[len(notes)]))
            else:
                RULES.take_back(position, moves[len(notes) - 1], notes[-1])
                notes[-1:] = b""
            if len(notes) % 16 == 0:
                yield spent * 100 // _ALL_STEPS
        search = Search(0 if made else seed)
        work = search.run(position, min(_STEPS if made else _KEPT, _ALL_STEPS - spent))
        for _ in work:
            yield (spent + search.steps) * 100 // _ALL_STEPS
        spent += search.steps + _START_COST
        if search.win is None:
            failed = made
            seed += not made
            stride += stride if search.narrowed else 1
            dead = dead if search.narrowed else made
        else:
            won, win, before = made, search.win, bytearray(position)
        del search, work  # there is no room for two
    if win is None:
        return Review([], None, "No win was found, even from the start.")
    line = yield from with_safe_moves(before, win)
    # The player was right for as long as the game kept to this win.
    while won < len(moves) and moves[won] == line[0]:
        RULES.play(before, line.pop(0))
        won += 1
    if won == len(moves):
        return Review([], None, "It can still be won. Ask for a hint." if line else "It was won.")
    words, marks = harm(before, moves[won])
    # Unless the search ran out of moves, this one may have done no harm.
    words += ", and no try won" if dead == won + 1 else "; no later win was found"
    return Review([Mistake(won + 1, line[0], words, marks)], line)


def harm(position: bytearray, move: int) -> tuple[str, Marks]:
    """What a move cost, as far as the table shows it."""
    source, landing, count = RULES.flights(position, move)[0]
    card = position[position[source + 1] - count]
    if landing in RULES.FOUNDATIONS:
        for other in position[position[0] : position[RULES.first]]:
            if builds_on(other, card):
                return marked(position, "the %s went up, away from the %s", card, other)
        return marked(position, "the %s went up", card)
    if landing >= PILES:
        last = position[RULES.first] - position[PILES] == 3
        return marked(
            position, "the %s took the last free cell" if last else "the %s used up a cell", card
        )
    if not height(position, landing):
        return marked(position, "the %s used up an empty pile", card)
    for under in position[position[landing] : position[landing + 1]]:
        if RULES.home(position, under):
            return marked(position, "the %s buried the %s, wanted next", card, under)
    return marked(position, "the %s took the place on the %s", card, top(position, landing))
