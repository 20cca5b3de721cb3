"""Turns a frame back into a profile and its games. Raises ValueError at what makes no sense."""

from __future__ import annotations

import struct

from patience import GAMES, load
from patience.profile import BRIGHTEST, NO_GAME, Profile
from patience.rules.cards import FACE_DOWN
from patience.session import AUTOMATIC, Session
from patience.storage import (
    ARCHIVE,
    ARCHIVE_SIZE,
    ARCHIVED,
    BOOK,
    BOOK_SIZE,
    BOOKS_AT,
    GAME,
    GAME_SIZE,
    HEADER_SIZE,
    STRICT_GAME,
)

_SWITCHES = 6


def _expect(condition: object) -> None:
    if not condition:
        raise ValueError


def decode(frame: memoryview) -> Profile:
    """Only the game on the table is replayed. The other stays packed until it is wanted."""
    profile = Profile()
    (
        profile.strict,
        profile.automatic,
        profile.sound,
        profile.lights,
        profile.four_colours,
        profile.winnable,
        profile.brightness,
        profile.taught,
        profile.current,
        count,
    ) = frame[HEADER_SIZE:BOOKS_AT]
    _expect(max(frame[HEADER_SIZE : HEADER_SIZE + _SWITCHES]) <= 1)
    _expect(0 < profile.brightness <= BRIGHTEST)
    end = BOOKS_AT
    for book in profile.books[:count]:
        _expect(end + BOOK_SIZE <= len(frame))
        (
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
        ) = struct.unpack_from(BOOK, frame, end)
        end += BOOK_SIZE + size
        book.packed = bytes(frame[end - size : end])
    _expect(end <= len(frame))
    if profile.current != NO_GAME:
        _expect(profile.current < count)
        book = profile.books[profile.current]
        book.session = unpack(profile.current, book.packed)
        book.packed = b""
    return profile


def unpack(game: int, data: bytes) -> Session:
    """The rules must accept every move, those for redo too."""
    _expect(len(data) >= GAME_SIZE)
    deal, flags, made, length = struct.unpack_from(GAME, data)
    start = GAME_SIZE + length
    end = start + (0 if deal else load("games." + GAMES[game] + ".rules").CARDS)
    _expect(end <= len(data) and (not length or data[GAME_SIZE] < AUTOMATIC))
    session = Session(GAMES[game], deal, bool(flags & STRICT_GAME), data[start:end])
    if flags & ARCHIVED:
        route = end + ARCHIVE_SIZE + len(session.position)
        position = bytearray(data[end + ARCHIVE_SIZE : route])
        _expect(route <= len(data) and _contents(position) == _contents(session.position))
        session.position[:] = position
        session.archive = archive = load("archive").Archive(position)
        archive.count, archive.joined = struct.unpack_from(ARCHIVE, data, end)
        archive.route = bytearray(data[route:])
    session.history = bytearray(data[GAME_SIZE:start])
    while session.redo():
        pass
    while session.made > made:
        session.undo()
    _expect(session.made == made)
    return session


def _contents(position: bytearray) -> list[object]:
    """What no move changes: the order of the offsets, their ends, the rules and the cards."""
    offsets = list(position[: position[0]])
    cards = sorted([card & ~FACE_DOWN for card in position[position[0] : -1]])
    return [offsets == sorted(offsets), offsets[:1], offsets[-1:], position[-1], cards]
