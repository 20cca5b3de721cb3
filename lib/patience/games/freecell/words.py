"""Turns a win that the search found into the rules' moves, and says why each is made."""

from __future__ import annotations

from patience.games.freecell.rules import PILES, RULES
from patience.games.naming import marked
from patience.rules import NO_MOVE, PLACES
from patience.rules.piles import height, top
from patience.tableau.rules import UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from patience.games.advice import Marks


def with_safe_moves(start: bytearray, win: bytes) -> Generator[int, None, list[int]]:
    """It yields the percent done of the search, which is over."""
    position = bytearray(start)
    moves = []
    for chosen in list(win) + [NO_MOVE]:
        while (move := RULES.safe_move(position)) != NO_MOVE:
            moves.append(move)
            RULES.play(position, move)
        if chosen != NO_MOVE:
            moves.append(chosen)
            RULES.play(position, chosen)
        yield 100
    return moves


def reason(now: bytearray, moves: list[int], index: int) -> tuple[str, Marks]:
    """The first use that the rest of a win makes of a move."""
    source, target = divmod(moves[index], PLACES)
    if source >= PILES:
        return "Keep cells free: this frees one", ()
    after = bytearray(now)
    RULES.play(after, moves[index])
    if not height(after, source):
        return "Empty this pile, to make room", ()
    for later in range(index + 1, len(moves)):
        origin, landing = divmod(moves[later], PLACES)
        before = bytearray(after)
        RULES.play(after, moves[later])
        if origin == source or landing == source or landing == target < PILES:
            if origin != source:
                comer = after[after[landing] + height(before, landing)]
                if landing == source:
                    return marked(now, "Uncover the %s, for the %s", top(before, source), comer)
                return marked(now, "Build a run: the %s goes on it later", comer)
            if landing == UP:
                return marked(now, "Dig out the %s, to send it up", top(before, source))
            if not height(after, source):
                return "Work to empty this pile", ()
            if landing < PILES and height(before, landing):
                goer = before[before[source] + height(after, source)]
                return marked(now, "Free the %s, to go on the %s", goer, top(before, landing))
            target = UP  # the digging goes on, so that is the ground
        elif origin == target:
            target = UP  # the card has moved on
    raise AssertionError  # a win empties every pile
