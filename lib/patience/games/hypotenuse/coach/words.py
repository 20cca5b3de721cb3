"""Puts a mistake into words: what the better move does, and what the one made gave up."""

from __future__ import annotations

from patience.games.advice import Mistake
from patience.games.hypotenuse.coach import reason
from patience.games.hypotenuse.rules import DEAL, RULES
from patience.games.hypotenuse.tableau import PILES, STOCK
from patience.games.naming import named
from patience.rules import PLACES
from patience.rules.piles import height
from patience.tableau.rules import UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.games.advice import Marks


def _piles(move: int) -> int:
    """A bit for each of its two piles. The foundations count as one."""
    return 1 << move // PLACES | 1 << move % PLACES


def _spoilt(move: int, line: bytes) -> bytes:
    """The line's first move on a pile that `move` changes, after the moves that lead to it."""
    needed = b""
    piles = _piles(move) & ~(1 << UP)
    for index, later in enumerate(line):
        if _piles(later) & piles:
            piles = _piles(later)
            for earlier in range(index, -1, -1):
                if _piles(line[earlier]) & piles:
                    piles |= _piles(line[earlier])
                    needed = line[earlier : earlier + 1] + needed
            break
    return needed


def _moved(seen: bytearray, move: int) -> tuple[int, int]:
    """The mark of the highest card that a move takes."""
    source, target = divmod(move, PLACES)
    count = 1 if target == UP else RULES.cards_moved(seen, source, target)
    return source, height(seen, source) - count


def _given_up(seen: bytearray, move: int, better: int, spoilt: bytes) -> tuple[str, Marks]:
    other = _moved(seen, better)
    if move == DEAL:
        if better // PLACES or height(seen, STOCK) >= PILES:
            return named(seen, "the deal covered the %s, which could move", other)
        return named(seen, "the deal came before the %s had moved", other)  # it skips this pile
    source, target = divmod(move, PLACES)
    own, under = _moved(seen, move), (target, height(seen, target) - 1)
    if not spoilt:
        return named(seen, "the %s was better left", own)
    if own == other and target == UP:
        return named(seen, "the %s went up, where no card can build on it", own)
    if spoilt[-1] % PLACES == source:
        return named(seen, "the %s was needed where it lay", own)
    if target == UP or own != other and spoilt[-1] // PLACES == source:
        return named(seen, "the %s had a better use", own)
    if not height(seen, target):
        return named(seen, "the %s used up the gap", own)
    if spoilt[-1] % PLACES == target and len(spoilt) == 1 and own != other:
        return named(seen, "the %s took the place on the %s that the %s needed", own, under, other)
    return named(seen, "the %s covered the %s", own, under)


def explain(seen: bytearray, number: int, move: int, line: bytes) -> Mistake:
    """`line` is what the coach would have played instead of `move`. If it is empty, it deals."""
    if not line:
        words, marks = named(seen, "the %s was more use where it lay", _moved(seen, move))
        return Mistake(number, DEAL, words, marks)
    spoilt = _spoilt(move, line)
    plan = list(line)
    if spoilt:
        plan = plan[plan.index(spoilt[0]) :]
    words, marks = _given_up(seen, move, plan[0], spoilt)
    does, means = reason(seen, plan, False)
    does = does.replace("Safe to send up", "Is safe")
    means = means if " the " in does else ()  # a face-down card has no name
    return Mistake(number, plan[0], words, marks, (", which " + does[0].lower() + does[1:], means))
