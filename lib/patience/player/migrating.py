"""Reads saves of versions 1 and 2, which had the first two games, and one byte for a move."""

from __future__ import annotations

import struct

from patience import GAMES
from patience.games import entry
from patience.player.format import ARCHIVE_SIZE, GAME
from patience.player.progress import (
    ALL,
    ALL_COACHED,
    CARDS_UP,
    COUNTED,
    FIGURES,
    RECENT,
    RECENT_SIZE,
    UNDONE,
    WON_WITHOUT_UNDO,
)
from patience.player.reader import Bytes, expect
from patience.session import AUTOMATIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player import Player
    from patience.player.progress import Progress

_NO_GAME = 255
_WARNS = 128  # beside a bit for each game whose lesson has been offered
_STRICT = 64  # among a game's flags
_ALL_COACHED = 128  # in the cursor's byte
_ARCHIVED = 2


def read_earlier(player: Player, reader: Bytes, version: int) -> bool:
    """Returns whether a game is in play."""
    # Version 1's grade was 1 for "winnable", which is read as easy.
    strict, *switches, grade, brightness, bits, in_play, count = reader.take(10)
    expect(strict <= 1 and count <= 2 and (in_play == _NO_GAME or in_play < count))
    player.settings[:] = bytes(switches + [bits >= _WARNS, grade, brightness])
    for game in range(count):
        progress = player.progress[game]
        *figures, progress.seconds, flags, cursor, size = reader.numbers("<8IBBH", 36)
        progress.row(ALL)[:WON_WITHOUT_UNDO] = figures
        progress.flags = flags & ~_STRICT | (ALL_COACHED if cursor & _ALL_COACHED else 0)
        progress.cursor = cursor & ~_ALL_COACHED
        progress.variant = strict
        progress.offered = bits >> game & 1 > 0
        progress.packed = _widened(game, reader.take(size))
    for progress in player.progress[:count]:
        if version > 1:
            _read_book(progress, reader)
        elif progress.flags & COUNTED:
            progress.flags |= UNDONE  # it may have been
    player.game = 0 if in_play == _NO_GAME else in_play
    return in_play != _NO_GAME


def _read_book(progress: Progress, reader: Bytes) -> None:
    for variant in range(2):
        row = progress.row(variant)
        row[:] = list(reader.numbers("<9I", 4 * FIGURES))
        for figure in (WON_WITHOUT_UNDO, CARDS_UP):
            progress.row(ALL)[figure] += row[figure]
    for at in range(0, len(progress.recent), RECENT_SIZE):
        flags, up, deal = reader.numbers("<BBI", 6)
        struct.pack_into(RECENT, progress.recent, at, flags & ~_STRICT, up, flags >> 6 & 1, deal)
    progress.medals[:] = reader.take(len(progress.medals))
    progress.challenge, progress.lessons = reader.numbers("<BH", 3)


def _widened(game: int, old: bytes) -> bytes:
    """A packed game. One that makes no sense stays so, to be found when it is wanted."""
    reader = Bytes(old)
    try:
        deal, flags, made, length = reader.numbers("<IBHH", 9)
        moves = reader.take(length)
        new = struct.pack(GAME, deal, flags & 1, flags & _ARCHIVED > 0, made, length)
        new += bytes(move & ~AUTOMATIC for move in moves) + bytes(
            move & AUTOMATIC for move in moves
        )
        cards = entry(GAMES[game]).cards
        new += reader.take(0 if deal else cards)
        if flags & _ARCHIVED:
            new += reader.take(ARCHIVE_SIZE)
            expect(len(reader.rest))
            new += reader.take(reader.rest[0] + cards + 1)  # the position
            new += bytes(reader.rest) + bytes(len(reader.rest))
    except ValueError:
        return old[:1]
    return new
