"""Why the coach takes a step: what it does at once, or else which later step it prepares."""

from __future__ import annotations

from patience.games.klondike.rules import PILES, RULES, WASTE
from patience.games.klondike.steps import card_in
from patience.games.naming import marked
from patience.rules.cards import FACE_DOWN, RANK
from patience.tableau.rules import builds_on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.games.advice import Marks


def next_on(pile: int, later: list[int]) -> int:
    """The card that these steps put on a pile before any leaves it, or 0."""
    for step in later:
        if step & 15 == pile:
            break
        if step >> 4 & 15 == pile:
            return card_in(step)
    return 0


def reason(position: bytearray, step: int, later: list[int]) -> tuple[str, Marks]:
    source, target, card = step & 15, step >> 4 & 15, card_in(step)
    if source < PILES:
        at = position[source + 1] - (step >> 8 & 31) - 1
        follower = next_on(source, later)
        if at < position[source]:
            if follower:
                return marked(position, "Makes a gap for the %s", follower)
            return "Makes a gap for a king", ()
        under = position[at]
        if under >= FACE_DOWN:
            return "Turns up a hidden card", ((source, at - position[source]),)
        if follower:
            return marked(position, "Frees the %s for the %s", under, follower)
        if RULES.home(position, under) and under in [card_in(each) for each in later]:
            return marked(position, "Frees the %s to go up", under)
    if follower := next_on(target, later):
        words = "The %s can then go on it" if target < PILES else "The %s can then go up"
        return marked(position, words, follower)
    if source == WASTE:
        within_reach = RULES.within_reach(position)
        for each in later:
            if each & 15 == WASTE:
                if card_in(each) not in within_reach:
                    return marked(position, "Brings the %s within reach", card_in(each))
                break
    if target > PILES:
        return "One more card is up", ()
    shown = position[position[0] : -1]
    if card & RANK > 2 and sum(builds_on(each, card) for each in shown) < 2:
        return "A hidden card could go on it", ()
    return "One card fewer in the stock", ()
