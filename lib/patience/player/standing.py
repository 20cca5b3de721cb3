"""What a game's book says, for the pages and `patience stats`. Playing does not need this."""

from __future__ import annotations

import struct

from patience.player.book import (
    CHALLENGE_AT,
    GOLD_MEDAL,
    MEDALS_AT,
    RECENT_AT,
    RECENT_SIZE,
)
from patience.player.booking import FIGURES, RECENT, medal, open_challenges, read_figures
from patience.player.progress import CHALLENGE, FINISHED, HELPED, LISTED, STRICT_RULES, Statistics

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.progress import Progress

MEDALS = ("none", "bronze", "silver", "gold")
RULES = ("all", "strict", "free")


def _by_rules(progress: Progress, strict: bool) -> Statistics:
    figures = read_figures(progress.book, strict)
    if progress.flags & LISTED and bool(progress.flags & STRICT_RULES) == strict:
        figures.cards_up += progress.book[RECENT_AT + 1]
    return figures


def summary(progress: Progress, rules: str) -> tuple[Statistics, int]:
    """The figures of one of RULES, and how many games their `cards_up` is the sum of.

    "all" includes the games from before the rules were kept apart, whose cards are unknown.
    """
    if rules != "all":
        figures = _by_rules(progress, rules == "strict")
        return figures, figures.played
    strict, free = _by_rules(progress, True), _by_rules(progress, False)
    figures = Statistics()
    for name in FIGURES:
        setattr(figures, name, getattr(progress.statistics, name))
    figures.won_without_undo = strict.won_without_undo + free.won_without_undo
    figures.cards_up = strict.cards_up + free.cards_up
    return figures, strict.played + free.played


def recent(progress: Progress) -> list[tuple[int, ...]]:
    """Each game's flags, cards up and deal, newest first."""
    places = range(RECENT_AT, MEDALS_AT, RECENT_SIZE)
    return [struct.unpack_from(RECENT, progress.book, at) for at in places if progress.book[at]]


def result(flags: int, in_progress: bool) -> str:
    if flags & FINISHED:
        return "won with the coach" if flags & HELPED else "won"
    return "not won yet" if in_progress else "lost"


def next_challenge(progress: Progress) -> int:
    """The next open one that lacks a medal, or else gold, going on from the last one started."""
    book = progress.book
    count = open_challenges(book)
    start = book[CHALLENGE_AT] + (progress.flags & CHALLENGE > 0)
    for enough in (1, GOLD_MEDAL):
        for step in range(count):
            if medal(book, (start + step) % count) < enough:
                return (start + step) % count
    return start % count
