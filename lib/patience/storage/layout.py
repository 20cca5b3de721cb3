"""The payload of a save, format version 1: settings, then each game's book."""

from __future__ import annotations

import struct

from patience import GAMES
from patience.profile import BRIGHTEST, NO_GAME, Profile
from patience.storage.game import pack_game

_SETTINGS = "strict automatic sound lights four_colours winnable brightness taught current".split()
_BOOK_SIZE = 36
_BOOK = "<8IBBH"


def encode(profile: Profile) -> bytes:
    parts = [bytes([getattr(profile, name) for name in _SETTINGS] + [len(profile.books)])]
    for book in profile.books:
        game = pack_game(book.session) if book.session else book.packed
        fields = struct.pack(
            _BOOK,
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
            len(game),
        )
        parts += (fields, game)
    return b"".join(parts)


def decode(payload: bytes) -> Profile:
    """The profile, with its games still packed. Raises ValueError if it makes no sense."""
    profile = Profile()
    offset = len(_SETTINGS) + 1
    if len(payload) < offset or payload[offset - 1] > len(GAMES):
        raise ValueError("bad settings")
    for index, name in enumerate(_SETTINGS):
        setattr(profile, name, payload[index])
    for book in profile.books[: payload[offset - 1]]:
        if len(payload) < offset + _BOOK_SIZE:
            raise ValueError("cut short")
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
        ) = struct.unpack_from(_BOOK, payload, offset)
        offset += _BOOK_SIZE + size
        book.packed = payload[offset - size : offset]
    if offset != len(payload) or max(payload[:6]) > 1 or not 0 < profile.brightness <= BRIGHTEST:
        raise ValueError("bad length or settings")
    current = profile.current
    if current != NO_GAME and not (current < len(GAMES) and profile.books[current].packed):
        raise ValueError("no such game")
    return profile
