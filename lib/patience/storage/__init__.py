"""The format of a save, and how a profile is written in it. docs/saving.md has the tables.

Only this module, store and saver stay in memory. The others are loaded for one use.
"""

from __future__ import annotations

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.profile import Profile
    from patience.session import Session

PATH = "/save/slots.bin"
SLOTS = 63
SLOT_SIZE = 4096
FILE_SIZE = (SLOTS + 2) * SLOT_SIZE  # a spare sector at each end keeps erases off other files
BLOCK = 512
# Saves go to every other slot: the file is not aligned, so neighbours share a sector.
STRIDE = 2

# A frame is a header and a payload. The header is the same in every format version.
VERSION = 1
MAGIC = b"PPat"
HEADER = "<4sHHIII"  # magic, version, payload length, sequence, two marks; the checksum follows
CHECKSUM_AT = 20
HEADER_SIZE = 24

BOOKS_AT = HEADER_SIZE + 10  # after the settings
BOOK = "<8IBBH"
BOOK_SIZE = 36
GAME = "<IBHH"  # deal, flags, moves made, moves in the history
GAME_SIZE = 9
STRICT_GAME = 1
ARCHIVED = 2
ARCHIVE = "<IB"  # count, joined
ARCHIVE_SIZE = 5


def pack_game(session: Session) -> bytes:
    """A game in progress is its deal and its moves, which are replayed to unpack it."""
    archive = session.archive
    history = session.history
    flags = (STRICT_GAME if session.strict else 0) | (ARCHIVED if archive else 0)
    data = struct.pack(GAME, session.deal, flags, session.made, len(history)) + history
    if not session.deal:
        data += session.cards
    if archive:
        # The short parts are joined first, so that the history is copied only once more.
        head = struct.pack(ARCHIVE, archive.count, archive.joined) + archive.position
        data += head + archive.route
    return data


def encode(profile: Profile) -> memoryview:
    """A frame with a blank header. The zeros that fill its last block count as payload."""
    frame = bytearray(BLOCK)
    struct.pack_into(
        "10B",
        frame,
        HEADER_SIZE,
        profile.strict,
        profile.automatic,
        profile.sound,
        profile.lights,
        profile.four_colours,
        profile.winnable,
        profile.brightness,
        profile.taught,
        profile.current,
        len(profile.books),
    )
    start = BOOKS_AT
    for book in profile.books:
        game = pack_game(book.session) if book.session else book.packed
        size = len(game)
        end = start + BOOK_SIZE + size
        while end > len(frame):
            frame += bytes(BLOCK)
        struct.pack_into(
            BOOK,
            frame,
            start,
            book.played,
            book.won,
            book.won_with_help,
            book.streak,
            book.best_streak,
            book.best_seconds,
            book.fewest_moves,
            book.seconds,
            book.flags,
            book.cursor,
            size,
        )
        frame[end - size : end] = game
        start = end
    return memoryview(frame)
