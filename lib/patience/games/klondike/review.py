"""Looks for the last move before which a game could be won. It uses hindsight, and says so."""

from __future__ import annotations

from patience.games.advice import Mistake, Review
from patience.games.klondike.hindsight import moves_of, search
from patience.games.klondike.rules import DRAW, PILES, RULES, WASTE
from patience.games.klondike.steps import table_of
from patience.games.naming import marked
from patience.rules import WON
from patience.rules.piles import top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from patience.games.advice import Marks

_TABLES = 400  # for one search
_SEARCHES = 12
_A_WIN = "in hindsight, a win "


def review(start: bytearray, moves: Sequence[int]) -> Generator[int, None, Review]:
    work = _review(bytearray(start), moves)
    steps = 0
    try:
        while True:
            next(work)
            steps += 1
            yield 100 * steps // (steps + 80)  # how long it will take is not known
    except StopIteration as end:
        result: Review = end.value
        return result


def _go_to(
    position: bytearray, moves: Sequence[int], notes: list[int], made: int
) -> Generator[None, None, None]:
    while len(notes) != made:
        if len(notes) < made:
            notes.append(RULES.play(position, moves[len(notes)]))
        else:
            note = notes.pop()
            RULES.take_back(position, moves[len(notes)], note)
        if not len(notes) % 24:
            yield None


def _review(position: bytearray, moves: Sequence[int]) -> Generator[None, None, Review]:
    notes: list[int] = []
    yield from _go_to(position, moves, notes, len(moves))
    if RULES.status(position) == WON:
        return Review([], None, "This game is won.")
    points = [0] + [n for n in range(1, len(moves)) if moves[n] != DRAW] + [len(moves)]
    # Back from the end in growing strides, where failing is quick, and then by halves.
    won, failed, stride = -1, len(points), 1
    plan: list[int] = []
    for _ in range(_SEARCHES):
        if failed - won == 1:
            break
        point = (won + failed) // 2 if plan else max(0, failed - stride)
        yield from _go_to(position, moves, notes, points[point])
        if found := (yield from search(table_of(position), _TABLES)):
            won, plan = point, found
        else:
            failed, stride = point, min(2 * stride, len(points) // 5 + 1)
    if not plan:
        return Review([], None, "Even in hindsight, no win was found. There may have been none.")
    made = points[won]
    yield from _go_to(position, moves, notes, made)
    win = yield from moves_of(position, plan)
    while made < len(moves) and moves[made] == win[0]:
        made, win = made + 1, win[1:]
    if made == len(moves):
        return Review([], None, "With hindsight of the hidden cards, this game can still be won.")
    yield from _go_to(position, moves, notes, made)
    reason, marks = yield from _reason(position, moves[made], win)
    return Review([Mistake(made + 1, win[0], _A_WIN + reason, marks)], bytes(win))


def _reason(
    position: bytearray, move: int, win: bytearray
) -> Generator[None, None, tuple[str, Marks]]:
    """What the win does instead with the place or the card that the move used."""
    source, target, count = RULES.flights(position, move)[0]
    card = position[position[source + 1] - count]
    place = top(position, target) if target < PILES else card  # 0 for a gap
    later = bytearray(position)
    first = rival = 0
    for index, each in enumerate(win):
        if each != DRAW:
            giver, taker, size = RULES.flights(later, each)[0]
            moved = later[later[giver + 1] - size]
            first = first or moved
            if move == DRAW or moved == card and target < PILES:
                break
            if taker < PILES and top(later, taker) == place:
                rival = moved
                break
        RULES.play(later, each)
        if not index % 12:
            yield None
    shown = list(position[position[0] : -1])  # a card that was never seen is FACE_DOWN there
    if rival:
        words = "keeps the %s" if place else "keeps the gap"
        words += " down, for " if target > PILES else " for "
        words += "the %s" if rival in shown else "a hidden card"
        return marked(position, words, *[each for each in (place, rival) if each and each in shown])
    if source == WASTE and first != card:
        return marked(position, "leaves the %s in the stock for now", card)
    if first not in shown:
        return "draws first", ()
    if first == card and move != DRAW:
        return marked(position, "puts the %s elsewhere", card)
    return marked(position, "plays the %s first", first)
