"""What the games share: moves, outcomes and refusals. Nothing here touches hardware.

A game is a module with the functions of `Rules` in interface.py.
"""

PLAYING = 0
WON = 1
LOST = 2

NO_MOVE = -1
# A move is `source * PLACES + target`. That fits seven bits, so a history has one to spare.
PLACES = 11


class IllegalMove(ValueError):
    """The rules refuse a move. The text is the reason, short enough for one screen line."""


def move_of(source: int, target: int) -> int:
    return source * PLACES + target


def source_of(move: int) -> int:
    return move // PLACES


def target_of(move: int) -> int:
    return move % PLACES
