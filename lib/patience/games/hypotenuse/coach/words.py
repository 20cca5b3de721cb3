"""Puts a mistake into words: what the better move does, and what the one made gave up."""

from __future__ import annotations

from patience.games.advice import Mistake
from patience.games.hypotenuse.coach import reason
from patience.games.hypotenuse.rules import DEAL, RULES
from patience.games.hypotenuse.tableau import PILES, STOCK
from patience.rules import PLACES
from patience.rules.cards import rank_name
from patience.rules.piles import height, top
from patience.tableau.rules import UP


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


def _moved(seen: bytearray, move: int) -> tuple[str, tuple[int, int]]:
    """The rank of the highest card that a move takes, and its mark."""
    source, target = divmod(move, PLACES)
    row = height(seen, source) - (1 if target == UP else RULES.cards_moved(seen, source, target))
    return rank_name(seen[seen[source] + row]), (source, row)


def _given_up(seen: bytearray, move: int, spoilt: bytes) -> str:
    source, target = divmod(move, PLACES)
    name, _ = _moved(seen, move)
    if not spoilt:
        return f"Your {name} was better left."
    if spoilt[-1] % PLACES == source:
        return f"Your {name} was needed there."
    if target == UP or spoilt[-1] // PLACES == source:
        return f"Your {name} had a better use."
    if not height(seen, target):
        return "Your K used up the gap."
    if spoilt[-1] % PLACES == target and len(spoilt) == 1:
        return f"Your {name} took its place."
    return f"Your {name} covered the {rank_name(top(seen, target))}."


def explain(seen: bytearray, number: int, move: int, line: bytes) -> Mistake:
    """`line` is what the coach would have played instead of `move`. If it is empty, it deals."""
    if not line:
        name, mark = _moved(seen, move)
        return Mistake(number, DEAL, f"Deal instead. The {name} was more use where it lay.", [mark])
    spoilt = _spoilt(move, line)
    plan = list(line)
    if spoilt:
        plan = plan[plan.index(spoilt[0]) :]
    better = plan[0]
    name, mark = _moved(seen, better)
    marks = [mark]
    if move != DEAL:
        made, other = _moved(seen, move)
        if other == mark:
            return Mistake(number, better, _elsewhere(seen, name, move, better), marks)
        marks.append(other)
        name = "other " + name if name == made else name
        loss = _given_up(seen, move, spoilt)
    elif better // PLACES or height(seen, STOCK) >= PILES:
        loss = "Your deal covered it."
    else:  # the last deal leaves out the first pile
        loss = "You dealt too soon."
    does = reason(seen, plan, False).replace("Safe to send up", "Is safe")
    return Mistake(number, better, f"Moving the {name} {does[0].lower()}{does[1:]}. {loss}", marks)


def _elsewhere(seen: bytearray, name: str, move: int, better: int) -> str:
    """For a better move of the same card."""
    if better % PLACES == UP:
        return f"Send the {name} up instead. On a pile it was in the way."
    if move % PLACES == UP:
        return f"Keep the {name} down, on another pile, where cards can build on it."
    if not height(seen, move % PLACES):
        return "The K does more in the other gap."
    under = rank_name(top(seen, move % PLACES))
    return f"Put the {name} on the other {under}. You covered the more useful one."
