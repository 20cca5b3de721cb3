"""Calculation positions to test with, and a plain search to judge them by."""

import random
from functools import cache
from itertools import permutations

from games import WINS, moves_of
from patience.games.calculation import rules as calculation
from patience.games.calculation.rules import STOCK
from patience.rules import PLAYING, WON
from patience.rules.cards import RANK
from patience.rules.piles import STRICT, height, pile
from patience.session import Session


def late_games(count, stock):
    """Recorded wins, spoilt by random moves near their end and stopped with `stock` cards left."""
    wins = [game for game in WINS if game["game"] == "calculation"]
    for seed in range(count):
        chance = random.Random(seed)
        game = chance.choice(wins)
        session = Session("calculation", game["deal"], strict=False)
        spoilt_from = stock + chance.randint(1, 6)
        for move in moves_of(game):
            if height(session.position, STOCK) > spoilt_from:
                session.play(move)
        while height(session.position, STOCK) > stock and session.status() == PLAYING:
            session.play(chance.choice(calculation.legal_moves(session.position)))
        yield session


def can_be_won(position):
    """Tries every move, with the rules written out afresh."""
    return _wins(*_table(position), _ranks(position, STOCK), position[STRICT])


def can_be_won_with_luck(position):
    """Whether any order of the stock gives a win in free play."""
    orders = set(permutations(_ranks(position, STOCK)))
    return any(_wins(*_table(position), stock, False) for stock in orders)


def is_a_win(position, moves):
    position = bytearray(position)
    for move in moves:
        calculation.play(position, move)
    return calculation.status(position) == WON


def _ranks(position, place):
    return tuple(card & RANK for card in pile(position, place))


def _table(position):
    piles = tuple(sorted(_ranks(position, place) for place in range(4)))
    return piles, tuple(height(position, place) for place in range(4, 8))


def _raised(heights, rank):
    for n, count in enumerate(heights):
        if count < 13 and ((n + 1) * (count + 1) - rank) % 13 == 0:
            yield *heights[:n], count + 1, *heights[n + 1 :]


@cache
def _wins(piles, heights, stock, strict):
    def changed(n, cards):
        return tuple(sorted([*piles[:n], cards, *piles[n + 1 :]]))

    options = [
        (changed(n, cards[:-1]), up, stock)
        for n, cards in enumerate(piles)
        if cards
        for up in _raised(heights, cards[-1])
    ]
    if stock:
        fits = [(piles, up, stock[:-1]) for up in _raised(heights, stock[-1])]
        options += fits
        if not (strict and fits):
            options += [(changed(n, piles[n] + stock[-1:]), heights, stock[:-1]) for n in range(4)]
    return sum(heights) == 52 or any(_wins(*option, strict) for option in options)
