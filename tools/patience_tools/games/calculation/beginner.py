"""Simulated beginners at Calculation: one who follows the lessons, and one who is careless."""

import random
from collections.abc import Callable, Iterator
from itertools import count

from patience.games.calculation.rules import PILES, STOCK, ladder_rank, legal_moves
from patience.rules import LOST, PLAYING, source_of, target_of
from patience.rules.cards import KING, RANK
from patience.rules.piles import height, seen, top
from patience.session import Session

Chooser = Callable[[bytearray, random.Random], int]


def taught(position: bytearray, chance: random.Random) -> int:
    """Sends up what fits, keeps a pile for kings, and puts a card on one needed after it."""
    moves = legal_moves(position)
    chance.shuffle(moves)
    ladders = [
        [ladder_rank(n, rung) for rung in range(height(position, PILES + n), KING)]
        for n in range(PILES)
    ]
    tops = [top(position, pile) & RANK for pile in range(PILES)]
    rank = top(position, STOCK) & RANK

    def digs(move: int) -> tuple[bool, int]:
        ahead = ladders[target_of(move) - PILES]
        return any(each in tops for each in ahead[1:2]), len(ahead)

    def harm(move: int) -> int:
        under = tops[target_of(move)]
        if target_of(move) == PILES - 1 and rank == KING:
            return 0
        gaps = [n.index(under) - n.index(rank) for n in ladders if under in n and rank in n]
        gap = min([each for each in gaps if each >= 0], default=KING) if under else 3
        return gap + 5 * (target_of(move) == PILES - 1) + (rank == KING)

    ups = [move for move in moves if target_of(move) >= PILES]
    return max(ups, key=digs) if ups else min(moves, key=harm)


def careless(position: bytearray, chance: random.Random) -> int:
    """Sends up whatever fits, keeps the last pile for kings, and otherwise likes low piles."""
    moves = legal_moves(position)
    if ups := [move for move in moves if target_of(move) >= PILES]:
        return chance.choice(ups)
    if top(position, source_of(moves[0])) & RANK == KING:
        return moves[-1]
    return min(moves[:-1], key=lambda move: height(position, target_of(move)) + 3 * chance.random())


def play(deal: int, variant: str = "strict", choose: Chooser = taught) -> Session:
    """A whole game, seeded by its deal."""
    session, chance = Session("calculation", deal, variant=variant), random.Random(deal)
    while session.status() == PLAYING:
        session.play(choose(seen(session.position), chance))
    return session


def lost_games(first: int = 1, choose: Chooser = careless) -> Iterator[Session]:
    """Odd deals are played strictly, and even ones freely."""
    games = (play(deal, "strict" if deal % 2 == 1 else "free", choose) for deal in count(first))
    return (game for game in games if game.status() == LOST)
