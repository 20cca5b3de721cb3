"""The players that grade the deals: the search, with no way back and with other weights."""

from patience.games.freecell.search import Search
from patience.session import Session
from patience_tools.coaching import coach_wins

DEALS = range(1, 2001)
GRADE_SIZE = 150
AIMS = (0, 0.5, 1)
WON = 52
_PLAYERS = 10
_MOVES = 80


def is_fair(deal: int, variant: str) -> bool:
    return coach_wins("freecell", deal, variant)


def results(deal: int, variant: str) -> list[int]:
    """For each player, how many cards it sent up."""
    start = Session("freecell", deal, variant=variant).position
    players = [Search(seed, width=1) for seed in range(1, _PLAYERS + 1)]
    for player in players:
        list(player.run(start, _MOVES))
    return [WON - player.left for player in players]
