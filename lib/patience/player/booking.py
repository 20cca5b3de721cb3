"""Writes in a game's book, at the start and the end of a game."""

import struct

from patience.player.book import (
    BRONZE,
    CHALLENGE_AT,
    CHALLENGE_COUNT,
    FIGURES_SIZE,
    GOLD_MEDAL,
    MEDALS_AT,
    RECENT_AT,
    RECENT_SIZE,
    SILVER,
)
from patience.player.progress import (
    ALL_COACHED,
    CHALLENGE,
    FINISHED,
    HELPED,
    STRICT_RULES,
    UNDONE,
    Statistics,
)

# In the order of the save.
FIGURES = (
    "played", "won", "won_with_help", "streak", "best_streak", "best_seconds", "fewest_moves",
    "won_without_undo", "cards_up",
)  # fmt: skip
_FIGURES = "<9I"
RECENT = "<BBI"
_AHEAD = 4  # how many challenges are open beyond the furthest won


def read_figures(book: bytearray, strict: int) -> Statistics:
    figures = Statistics()
    values = struct.unpack_from(_FIGURES, book, FIGURES_SIZE if strict else 0)
    for name, value in zip(FIGURES, values):
        setattr(figures, name, value)
    return figures


def _write_figures(book: bytearray, strict: int, figures: Statistics) -> None:
    values = [getattr(figures, name) for name in FIGURES]
    struct.pack_into(_FIGURES, book, FIGURES_SIZE if strict else 0, *values)


def open_game(book: bytearray, flags: int, deal: int) -> None:
    figures = read_figures(book, flags & STRICT_RULES)
    figures.played += 1
    _write_figures(book, flags & STRICT_RULES, figures)
    book[RECENT_AT + RECENT_SIZE : MEDALS_AT] = book[RECENT_AT : MEDALS_AT - RECENT_SIZE]
    struct.pack_into(RECENT, book, RECENT_AT, flags & 255, 0, deal)


def win_game(book: bytearray, flags: int, moves: int, seconds: int) -> None:
    figures = read_figures(book, flags & STRICT_RULES)
    figures.count_win(flags, moves, seconds)
    _write_figures(book, flags & STRICT_RULES, figures)
    if flags & CHALLENGE:
        _award_medal(book, flags)


def close_game(book: bytearray, flags: int) -> None:
    """Another game is taking its place."""
    figures = read_figures(book, flags & STRICT_RULES)
    figures.cards_up += book[RECENT_AT + 1]
    if not flags & FINISHED:
        figures.streak = 0
    _write_figures(book, flags & STRICT_RULES, figures)


def medal(book: bytearray, challenge: int) -> int:
    return book[MEDALS_AT + challenge // 4] >> challenge % 4 * 2 & 3


def open_challenges(book: bytearray) -> int:
    """That many from the first can be played."""
    end = CHALLENGE_COUNT
    while end and not medal(book, end - 1):
        end -= 1
    return min(CHALLENGE_COUNT, end + _AHEAD)


def medal_for(flags: int) -> int:
    """What a win of a challenge with these flags earns."""
    if flags & ALL_COACHED:
        return 0
    return BRONZE if flags & HELPED else SILVER if flags & UNDONE else GOLD_MEDAL


def _award_medal(book: bytearray, flags: int) -> None:
    """For a win of the challenge that was last started. The best medal stays."""
    challenge = book[CHALLENGE_AT]
    earned = medal_for(flags)
    book[MEDALS_AT + challenge // 4] += max(0, earned - medal(book, challenge)) << challenge % 4 * 2
