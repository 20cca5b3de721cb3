"""Books a game's start and its win, in the statistics and the medals."""

from __future__ import annotations

import struct

from patience.player.progress import (
    ALL,
    ALL_COACHED,
    BEST_SECONDS,
    BEST_STREAK,
    BRONZE,
    CHALLENGE,
    COUNTED,
    FEWEST_MOVES,
    FINISHED,
    GOLD_MEDAL,
    HELPED,
    LISTED,
    OPENED,
    PLAYED,
    RECENT,
    RECENT_SIZE,
    SILVER,
    STREAK,
    UNDONE,
    WON,
    WON_WITH_HELP,
    WON_WITHOUT_UNDO,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.progress import Progress


def book_start(progress: Progress, deal: int, variant: int) -> None:
    # A game from a version 1 save is among all games already.
    progress.row(ALL)[PLAYED] += not progress.flags & COUNTED
    progress.row(variant)[PLAYED] += 1
    progress.flags |= COUNTED | LISTED
    progress.recent[RECENT_SIZE:] = progress.recent[:-RECENT_SIZE]
    struct.pack_into(RECENT, progress.recent, 0, 0, 0, variant, deal)


def book_win(progress: Progress, moves: int) -> None:
    flags = progress.flags = progress.flags | FINISHED
    sets_records = not flags & (HELPED | OPENED)
    if sets_records:
        progress.seconds = progress.seconds or 1  # a best time of 0 would mean none
    for row in progress.rows():
        row[WON_WITH_HELP if flags & HELPED else WON] += 1
        if sets_records:
            row[WON_WITHOUT_UNDO] += not flags & UNDONE
            row[STREAK] += 1
            row[BEST_STREAK] = max(row[BEST_STREAK], row[STREAK])
            row[FEWEST_MOVES] = min(row[FEWEST_MOVES] or moves, moves)
            row[BEST_SECONDS] = min(row[BEST_SECONDS] or progress.seconds, progress.seconds)
    if flags & CHALLENGE:
        challenge = progress.challenge
        better = max(0, medal_for(flags) - medal(progress, challenge))
        progress.medals[challenge // 4] += better << challenge % 4 * 2


def medal(progress: Progress, challenge: int) -> int:
    return progress.medals[challenge // 4] >> challenge % 4 * 2 & 3


def medal_for(flags: int) -> int:
    """What a win of a challenge with these flags earns."""
    if flags & ALL_COACHED:
        return 0
    return BRONZE if flags & HELPED else SILVER if flags & UNDONE else GOLD_MEDAL
