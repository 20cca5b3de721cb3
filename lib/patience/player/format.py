"""Writes a save's payload, as docs/saving.md lays it out. reading.py reads it."""

from __future__ import annotations

import struct

from patience.player.progress import ALL, ALL_COACHED, WON_WITHOUT_UNDO
from patience.storage import BLOCK, HEADER_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player import Player
    from patience.session import Session

IN_PLAY_AT = HEADER_SIZE + 8  # after the settings
COUNT_AT = IN_PLAY_AT + 1
NO_GAME = 255
PROGRESS = "<8IBBH"
PROGRESS_SIZE = 36
COACHED_BIT = 128  # in the cursor's byte, since that of the flags is full
BOOK = "<18I60s25sBH"
BOOK_SIZE = 160
GAME = "<IBHH"  # deal, flags, moves made, moves in the history
GAME_SIZE = 9
STRICT_GAME = 1
ARCHIVED = 2
ARCHIVE = "<IB"  # count, joined
ARCHIVE_SIZE = 5
_ZEROS = bytes(32)


def game_parts(session: Session) -> list[bytes | bytearray]:
    """A game in progress is its deal and its moves, which are replayed to unpack it."""
    archive = session.archive
    history = session.history
    flags = (STRICT_GAME if session.strict else 0) | (ARCHIVED if archive else 0)
    parts: list[bytes | bytearray]
    parts = [struct.pack(GAME, session.deal, flags, session.made, len(history)), history]
    if not session.deal:
        parts.append(session.cards)
    if archive:
        parts.append(struct.pack(ARCHIVE, archive.count, archive.joined))
        parts += (archive.position, archive.route)
    return parts


def encode(player: Player, frame: bytearray) -> memoryview:
    """Write all but the header, growing `frame` if need be. The padding counts as payload.

    With a frame that is long enough it needs no memory but for a few small objects.
    """
    play = player.play
    at = _put(frame, HEADER_SIZE, player.settings)
    at = _put(frame, at, bytes((player.game if play else NO_GAME, len(player.progress))))
    for progress in player.progress:
        in_play = play and play.progress is progress
        parts = game_parts(play.session) if play and in_play else (progress.packed,)
        for figure in progress.figures[ALL][:WON_WITHOUT_UNDO]:
            at = _put(frame, at, struct.pack("<I", figure))
        cursor = progress.cursor | (COACHED_BIT if progress.flags & ALL_COACHED else 0)
        size = sum([len(part) for part in parts])
        flags = progress.flags & 255
        at = _put(frame, at, struct.pack("<IBBH", progress.seconds, flags, cursor, size))
        for part in parts:
            at = _put(frame, at, part)
    for progress in player.progress:
        for row in progress.figures[:ALL]:
            at = _put(frame, at, struct.pack("<9I", *row))
        at = _put(frame, _put(frame, at, progress.recent), progress.medals)
        at = _put(frame, at, struct.pack("<BH", progress.challenge, progress.lessons))
    while at % BLOCK:
        at = _put(frame, at, _ZEROS[: -at % BLOCK])
    return memoryview(frame)[:at]


def _put(frame: bytearray, at: int, data: bytes | bytearray) -> int:
    end = at + len(data)
    while end > len(frame):
        frame += bytes(BLOCK)
    frame[at:end] = data
    return end
