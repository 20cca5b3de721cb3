"""Writes a save's payload, as docs/saving.md lays it out. reading.py reads it."""

from __future__ import annotations

import struct

from patience import GAMES
from patience.rules.piles import VARIANT
from patience.storage import BLOCK, HEADER_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player import Player
    from patience.session import Session

# A section's state, its flags, seconds and cursor, the variant for new games, the last challenge,
# the lessons done, and how many rows of statistics follow.
PROGRESS = "<BBIBbBHB"
PROGRESS_SIZE = 12
OFFERED = 1
LAST_PLAYED = 2
IN_PLAY = 4
ROW = "<9I"
GAME = "<IBBHH"  # deal, variant, whether it has an archive, moves made, moves in the history
GAME_SIZE = 10
ARCHIVE = "<IB"  # count, joined
ARCHIVE_SIZE = 5
_ZEROS = bytes(32)


def _game_parts(session: Session) -> list[bytes | bytearray]:
    """A game in progress is its deal and its moves, which are replayed to unpack it."""
    archive = session.archive
    variant, length = session.position[VARIANT], len(session.history)
    parts: list[bytes | bytearray]
    parts = [struct.pack(GAME, session.deal, variant, bool(archive), session.made, length)]
    parts += (session.history, session.counts, b"" if session.deal else session.cards)
    if archive:
        parts.append(struct.pack(ARCHIVE, archive.count, archive.joined))
        parts += (archive.position, archive.route, archive.counts)
    return parts


def packed(session: Session) -> bytes:
    return b"".join([bytes(part) for part in _game_parts(session)])


def encode(player: Player, frame: bytearray) -> memoryview:
    """Write all but the header, growing `frame` if need be. The padding counts as payload.

    With a frame that is long enough it needs no memory but for a few small objects.
    """
    at = _put(frame, HEADER_SIZE, player.settings)
    for game in range(len(GAMES)):
        at = _put_section(frame, at, player, game)
    for section in player.unknown:
        at = _put(frame, at, section)
    while at % BLOCK:
        at = _put(frame, at, _ZEROS[: -at % BLOCK])
    return memoryview(frame)[:at]


def _put_section(frame: bytearray, at: int, player: Player, game: int) -> int:
    progress = player.progress[game]
    play = player.play if game == player.game else None
    state = progress.offered | LAST_PLAYED * (game == player.game) | IN_PLAY * bool(play)
    name = GAMES[game].encode()
    start = _put(frame, _put(frame, _put(frame, at, bytes((len(name),))), name), _ZEROS[:2])
    head = struct.pack(
        PROGRESS, state, progress.flags, progress.seconds, progress.cursor,
        progress.variant, progress.challenge, progress.lessons, len(progress.figures),
    )  # fmt: skip
    at = _put(frame, _put(frame, _put(frame, start, head), progress.medals), progress.recent)
    for row in progress.figures:
        at = _put(frame, at, struct.pack(ROW, *row))
    for part in _game_parts(play.session) if play else (progress.packed,):
        at = _put(frame, at, part)
    struct.pack_into("<H", frame, start - 2, at - start)
    return at


def _put(frame: bytearray, at: int, data: bytes | bytearray) -> int:
    end = at + len(data)
    while end > len(frame):
        frame += bytes(BLOCK)
    frame[at:end] = data
    return end
