"""Where lifted cards may be dropped, in the order in which Right visits the places."""

from patience.games.hypotenuse.tableau import PILES, UP, cards_moved, home
from patience.rules.piles import top


def targets(position: bytearray, source: int) -> list[int]:
    """The pile that takes the most cards is first, as it is the one most often wanted."""
    found: list[int] = []
    first = most = 0
    for pile in range(PILES):
        count = cards_moved(position, source, pile)
        if count:
            if count > most:
                first, most = len(found), count
            found.append(pile)
    card = top(position, source)
    if card and home(position, card):
        found.append(UP)
    return found[first:] + found[:first]
