"""One game's longer memory: statistics by rules, recent games, medals and lessons.

It is kept as the bytes that are saved, which is small and quick. standing.py reads them.
"""

from __future__ import annotations
import struct

from patience.player.statistics import (
    FIGURES,
    FINISHED,
    HELPED,
    LISTED,
    STRICT_RULES,
    UNDONE,
    Statistics,
)

BRONZE = 1
SILVER = 2
GOLD_MEDAL = 3
CHALLENGE_COUNT = 100

_FIGURES = "<9I"
_FIGURES_SIZE = 36
RECENT_AT = 2 * _FIGURES_SIZE  # after those of free play, and of strict
RECENT = "<BBI"  # flags, the most cards that were up, and the deal; the newest game comes first
RECENT_SIZE = 6
MEDALS_AT = RECENT_AT + 10 * RECENT_SIZE  # two bits each
CHALLENGE_AT = MEDALS_AT + CHALLENGE_COUNT // 4  # the last that was started, from 0
LESSONS_AT = CHALLENGE_AT + 1  # a bit for each that is done
BOOK_SIZE = LESSONS_AT + 2


def read_figures(book: bytearray, strict: int) -> Statistics:
    figures = Statistics()
    values = struct.unpack_from(_FIGURES, book, _FIGURES_SIZE if strict else 0)
    for name, value in zip(FIGURES, values):
        setattr(figures, name, value)
    return figures


def _write_figures(book: bytearray, strict: int, figures: Statistics) -> None:
    values = [getattr(figures, name) for name in FIGURES]
    struct.pack_into(_FIGURES, book, _FIGURES_SIZE if strict else 0, *values)


def open_game(book: bytearray, flags: int, deal: int) -> None:
    figures = read_figures(book, flags & STRICT_RULES)
    figures.played += 1
    _write_figures(book, flags & STRICT_RULES, figures)
    book[RECENT_AT + RECENT_SIZE : MEDALS_AT] = book[RECENT_AT : MEDALS_AT - RECENT_SIZE]
    struct.pack_into(RECENT, book, RECENT_AT, flags, 0, deal)


def follow_game(book: bytearray, flags: int, cards_up: int) -> None:
    book[RECENT_AT] = flags
    if cards_up > book[RECENT_AT + 1]:
        book[RECENT_AT + 1] = cards_up


def win_game(book: bytearray, flags: int, moves: int, seconds: int) -> None:
    figures = read_figures(book, flags & STRICT_RULES)
    figures.count_win(flags, moves, seconds)
    _write_figures(book, flags & STRICT_RULES, figures)


def close_game(book: bytearray, flags: int) -> None:
    """Another game is taking its place."""
    if flags & LISTED:
        figures = read_figures(book, flags & STRICT_RULES)
        figures.cards_up += book[RECENT_AT + 1]
        if not flags & FINISHED:
            figures.streak = 0
        _write_figures(book, flags & STRICT_RULES, figures)


def medal(book: bytearray, challenge: int) -> int:
    return book[MEDALS_AT + challenge // 4] >> challenge % 4 * 2 & 3


def award_medal(book: bytearray, flags: int) -> None:
    """For a win of the challenge that was last started. The best medal stays."""
    challenge = book[CHALLENGE_AT]
    earned = BRONZE if flags & HELPED else SILVER if flags & UNDONE else GOLD_MEDAL
    book[MEDALS_AT + challenge // 4] += max(0, earned - medal(book, challenge)) << challenge % 4 * 2
