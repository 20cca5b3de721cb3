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
# A file for a drive with little room. Its odd size is one that no cut is likely to leave.
FEW_SLOTS = 21
SMALL_FILE_SIZE = (FEW_SLOTS + 2) * SLOT_SIZE + BLOCK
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
        parts += (
            struct.pack(ARCHIVE, archive.count, archive.joined),
            archive.position,
            archive.route,
        )
    return parts


def encode(profile: Profile, frame: bytearray) -> memoryview:
    """Write all but the header, growing `frame` if need be. The padding counts as payload.

    The caller keeps `frame`, since a heap in use may have no gap as long as a long game.
    """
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
        end = start + BOOK_SIZE
        for part in game_parts(book.session) if book.session else (book.packed,):
            at = end
            end += len(part)
            while end > len(frame):
                frame += bytes(BLOCK)
            frame[at:end] = part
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
            end - start - BOOK_SIZE,
        )
        start = end
    padding = -start % BLOCK
    frame[start : start + padding] = bytes(padding)
    return memoryview(frame)[: start + padding]
