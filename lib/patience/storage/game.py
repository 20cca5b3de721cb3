"""A game in progress as bytes: its deal and its moves, which are replayed to unpack it."""

from __future__ import annotations

import struct

from patience import load
from patience.session import AUTOMATIC, Session

_HEAD = "<IBHH"  # deal, flags, moves made, moves in the history
_HEAD_SIZE = 9
_STRICT = 1
_ARCHIVED = 2


def pack_game(session: Session) -> bytes:
    flags = (_STRICT if session.strict else 0) | (_ARCHIVED if session.archive else 0)
    data = struct.pack(_HEAD, session.deal, flags, session.made, len(session.history))
    data += session.history
    if not session.deal:
        data += session.cards
    return data + session.archive.packed() if session.archive else data


def unpack_game(game: str, data: bytes) -> Session:
    """Raises ValueError unless the rules accept every move, those for redo too."""
    if len(data) < _HEAD_SIZE:
        raise ValueError("cut short")
    deal, flags, made, length = struct.unpack_from(_HEAD, data)
    start = _HEAD_SIZE + length
    end = start + (0 if deal else load("rules." + game).CARDS)
    if made > length or end > len(data):
        raise ValueError("cut short")
    session = Session(game, deal, bool(flags & _STRICT), data[start:end])
    if flags & _ARCHIVED:
        session.archive = load("archive").unpack(data[end:], session.position)
    session.history = bytearray(data[_HEAD_SIZE:start])
    while session.redo():
        pass
    while session.made > made:
        session.undo()
    if session.made != made or (length and data[_HEAD_SIZE] >= AUTOMATIC):
        raise ValueError("bad history")
    return session
