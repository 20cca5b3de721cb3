"""What the games share: moves, outcomes and refusals. Nothing here touches hardware.

A game's rules are a module or an object with the members of `Rules` in interface.py.
"""

PLAYING = 0
WON = 1
LOST = 2

NO_MOVE = -1
# A move's low byte is `source * PLACES + target`. Above that is the number of cards that it
# takes, or 0 for as many as may go.
PLACES = 11
COUNT_SHIFT = 8


class IllegalMove(ValueError):
    """The rules refuse a move. The text is the reason, short enough for one screen line."""


def move_of(source: int, target: int, count: int = 0) -> int:
    return source * PLACES + target | count << COUNT_SHIFT


def source_of(move: int) -> int:
    return (move & 255) // PLACES


def target_of(move: int) -> int:
    return (move & 255) % PLACES


def count_of(move: int) -> int:
    return move >> COUNT_SHIFT
