"""A player who knows the lessons' advice, and looks no further than one move ahead."""

import random
from collections.abc import Iterator

from patience.games.freecell.rules import FIRST_FOUNDATION, PILES, RULES
from patience.rules import LOST, NO_MOVE, PLAYING, count_of
from patience.rules.cards import LAST_DEAL, rank
from patience.rules.piles import height, pile
from patience.session import Session
from patience.tableau.rules import builds_on

_PATIENCE = 200  # moves


def _liking(position: bytearray) -> int:
    """Dig out low cards, keep cells free, build runs and empty a pile."""
    liking = 6 * sum(height(position, place) for place in RULES.FOUNDATIONS)
    liking -= 4 * sum(height(position, cell) for cell in range(PILES, FIRST_FOUNDATION))
    for cards in (pile(position, column) for column in range(PILES)):
        liking += 0 if cards else 4
        liking -= 3 * sum(not builds_on(a, b) for a, b in zip(cards[1:], cards, strict=False))
        for covered_by, card in enumerate(reversed(cards)):
            if RULES.home(position, card):
                liking -= covered_by * (2 if rank(card) < 5 else 1)
    return liking


def _picture(position: bytearray) -> frozenset[bytes]:
    columns = [bytes(pile(position, column)) for column in range(PILES)]
    return frozenset([*columns, bytes(position[FIRST_FOUNDATION : position[0]])])


def play(deal: int, variant: str = "standard") -> Session:
    """A game, seeded by its deal. It is given up when every move would repeat a position."""
    session, chance = Session("freecell", deal, variant=variant), random.Random(deal)
    met = set()
    while session.status() == PLAYING and session.made < _PATIENCE:
        if (safe := RULES.safe_move(session.position)) != NO_MOVE:
            session.play(safe)
            continue
        met.add(_picture(session.position))
        choices = []
        for move in RULES.legal_moves(session.position):
            after = bytearray(session.position)
            RULES.play(after, move)
            if not count_of(move) and _picture(after) not in met:
                choices.append((_liking(after) + chance.random(), move))
        if not choices:
            break
        session.play(max(choices)[1])
    return session


def lost_games(first: int = 1) -> Iterator[Session]:
    return (game for game in map(play, range(first, LAST_DEAL)) if game.status() == LOST)
