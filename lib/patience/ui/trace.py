"""What a move does to the piles, found by trying it, so that no screen needs to know the rules."""

from __future__ import annotations

from patience.rules import source_of
from patience.rules.piles import height

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.rules.interface import Rules

    Option = tuple[int, int, int, int, int]  # the move, then the arguments of View.preview


def play_traced(rules: Rules, position: bytearray, move: int) -> list[tuple[int, int]]:
    """Make a move. Returns each pile that grew, with the first card that it got."""
    before = position[: position[0]]
    rules.play(position, move)
    grown = []
    for pile in range(len(before) - 1):
        landed = position[pile] + before[pile + 1] - before[pile]
        if landed < position[pile + 1]:
            grown.append((pile, position[landed]))
    return grown


def option(rules: Rules, position: bytearray, move: int) -> Option:
    after = bytearray(position)
    grown = play_traced(rules, after, move)
    source = source_of(move)
    target, card = grown[0]
    count = height(position, source) - height(after, source)
    # The cards of a deal are still unseen.
    return move, source, count, card if len(grown) == 1 else 0, target
