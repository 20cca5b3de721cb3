"""A simulated beginner, who follows the lessons' advice and remembers nothing of the stock."""

import random
from collections.abc import Iterator
from itertools import count

from patience.games.klondike.rules import DRAW, PILES, RULES, WASTE
from patience.rules import LOST, NO_MOVE, PLAYING
from patience.rules.cards import FACE_DOWN, KING, RANK
from patience.rules.piles import pile
from patience.session import Session

_PATIENCE = 50  # draws in a row, which is two rounds of any stock


def _appeal(position: bytearray, move: int) -> int:
    """Turn up cards first, then use the waste, then send cards up. 0 is for a pointless move."""
    source, target, moved = RULES.flights(position, move)[0]
    if source == WASTE:
        return 3
    cards = pile(position, source)
    if len(cards) > moved and cards[-moved - 1] >= FACE_DOWN:
        return 4
    if target > PILES:
        return 2
    return int(len(cards) == moved and cards[0] & RANK != KING)


def _choice(position: bytearray, chance: random.Random) -> int:
    if (safe := RULES.safe_move(position)) != NO_MOVE:
        return safe
    moves = [move for source in range(WASTE + 1) for move in RULES.moves_from(position, source)]
    chance.shuffle(moves)
    move = max(moves, key=lambda move: _appeal(position, move), default=DRAW)
    return move if move == DRAW or _appeal(position, move) else DRAW


def play(deal: int, variant: str = "draw1") -> Session:
    """To the end, or until the beginner sees no way on, which need not be a proved loss."""
    session, chance = Session("klondike", deal, variant=variant), random.Random(deal)
    idle = 0
    while idle < _PATIENCE and session.status() == PLAYING:
        move = _choice(session.position, chance)
        if RULES.refusal(session.position, move):
            break
        session.play(move)
        idle = idle + 1 if move == DRAW else 0
    return session


def lost_games(first: int = 1) -> Iterator[Session]:
    """Odd deals draw one, and even ones three."""
    games = (play(deal, "draw1" if deal % 2 else "draw3") for deal in count(first))
    return (game for game in games if game.status() == LOST)
