"""How the player stands, for the pages and `patience stats`. Playing does not need this."""

from __future__ import annotations

import struct

from patience.player.booking import medal
from patience.player.format import GAME_SIZE
from patience.player.progress import (
    ALL,
    CARDS_UP,
    CHALLENGE,
    CHALLENGE_COUNT,
    FIGURES,
    FINISHED,
    GOLD_MEDAL,
    HELPED,
    LISTED,
    PLAYED,
    RECENT,
    RECENT_SIZE,
)
from patience.rules import WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.games import Game
    from patience.player import Player
    from patience.player.progress import Progress

_AHEAD = 4  # how many challenges are open beyond the furthest won


def can_resume(player: Player, game: int) -> bool:
    progress = player.progress[game]
    if player.play and game == player.game:
        return not (progress.flags & FINISHED and player.play.session.status() == WON)
    return bool(progress.packed)


def under_way(player: Player, game: int) -> bool:
    """Whether a new game would replace moves that have not ended in a win."""
    progress = player.progress[game]
    if player.play and game == player.game:
        has_moves = bool(player.play.session.history)
    else:
        has_moves = len(progress.packed) > GAME_SIZE
    return can_resume(player, game) and (has_moves or progress.at_stake)


def kinds(game: Game) -> list[int]:
    """The rows of its statistics to show: ALL, and then the variants, the usual one first."""
    count = len(game.variants)
    return [ALL] + [(game.usual + step) % count for step in range(count)]


def next_variant(progress: Progress, game: Game) -> int:
    return progress.variant if 0 <= progress.variant < len(game.variants) else game.usual


def summary(progress: Progress, variant: int) -> tuple[list[int], int]:
    """The figures of a variant or of ALL, and how many games their CARDS_UP is the sum of.

    ALL includes the games from before the rules were kept apart, whose cards are unknown.
    """
    row = (progress.figures[variant + 1 :] or [[0] * FIGURES])[0][:]
    if progress.flags & LISTED and variant in (ALL, progress.recent[2]):
        row[CARDS_UP] += progress.recent[1]
    counted = progress.figures[1:] if variant == ALL else [row]
    return row, sum([each[PLAYED] for each in counted])


def recent(progress: Progress) -> list[tuple[int, ...]]:
    """Each game's flags, cards up, variant and deal, newest first."""
    games = progress.recent
    places = range(0, len(games), RECENT_SIZE)
    return [struct.unpack_from(RECENT, games, at) for at in places if games[at]]


def result(flags: int, in_progress: bool) -> str:
    if flags & FINISHED:
        return "won with the coach" if flags & HELPED else "won"
    return "not won yet" if in_progress else "lost"


def medals_won(progress: Progress) -> int:
    return sum([(byte >> at & 3) > 0 for byte in progress.medals if byte for at in (0, 2, 4, 6)])


def open_challenges(progress: Progress) -> int:
    """That many from the first can be played."""
    end = CHALLENGE_COUNT
    while end and not medal(progress, end - 1):
        end -= 1
    return min(CHALLENGE_COUNT, end + _AHEAD)


def next_challenge(progress: Progress) -> int:
    """The next open one that lacks a medal, or else gold, going on from the last one started."""
    count = open_challenges(progress)
    start = progress.challenge + (progress.flags & CHALLENGE > 0)
    for enough in (1, GOLD_MEDAL):
        for step in range(count):
            if medal(progress, (start + step) % count) < enough:
                return (start + step) % count
    return start % count
