"""A frame's payload, written and read. Reading raises ValueError at what makes no sense."""

from __future__ import annotations

import struct

from patience import GAMES
from patience.games import entry
from patience.player.book import BOOK_SIZE, CHALLENGE_AT, CHALLENGE_COUNT
from patience.player.player import Player
from patience.player.progress import ALL_COACHED, COUNTED, UNDONE
from patience.player.settings import BRIGHTEST, BRIGHTNESS, GRADE, GRADES
from patience.rules.cards import FACE_DOWN
from patience.session import AUTOMATIC, Session
from patience.storage import BLOCK, HEADER_SIZE

_IN_PLAY_AT = HEADER_SIZE + 8  # after the settings
_COUNT_AT = _IN_PLAY_AT + 1
_NO_GAME = 255
_PROGRESS = "<8IBBH"
_PROGRESS_SIZE = 36
_GAME = "<IBHH"  # deal, flags, moves made, moves in the history
_GAME_SIZE = 9
_STRICT = 1
_ARCHIVED = 2
_ALL_COACHED = 128  # in the cursor's byte, since that of the flags is full
_ARCHIVE = "<IB"  # count, joined
_ARCHIVE_SIZE = 5
_ZEROS = memoryview(bytes(BLOCK))


def _expect(condition: object) -> None:
    if not condition:
        raise ValueError


class GamePacker:
    """A game in progress is its deal and its moves, which are replayed to unpack it."""

    def pack(self, session: Session) -> bytes:
        return b"".join([bytes(part) for part in _parts(session)])

    def has_moves(self, packed: bytes) -> bool:
        return len(packed) > _GAME_SIZE

    def unpack(self, game: int, packed: bytes) -> Session:
        """The rules must accept every move, those for redo too."""
        _expect(len(packed) >= _GAME_SIZE)
        deal, flags, made, length = struct.unpack_from(_GAME, packed)
        start = _GAME_SIZE + length
        end = start + (0 if deal else entry(GAMES[game]).rules().CARDS)
        _expect(end <= len(packed) and (not length or packed[_GAME_SIZE] < AUTOMATIC))
        session = Session(GAMES[game], deal, bool(flags & _STRICT), packed[start:end])
        if flags & _ARCHIVED:
            from patience.archive import Archive

            route = end + _ARCHIVE_SIZE + len(session.position)
            position = bytearray(packed[end + _ARCHIVE_SIZE : route])
            _expect(route <= len(packed) and _contents(position) == _contents(session.position))
            session.position[:] = position
            session.archive = archive = Archive(position)
            archive.count, archive.joined = struct.unpack_from(_ARCHIVE, packed, end)
            archive.route = bytearray(packed[route:])
        session.history = bytearray(packed[_GAME_SIZE:start])
        while session.redo():
            pass
        while session.made > made:
            session.undo()
        _expect(session.made == made)
        return session


def _parts(session: Session) -> list[bytes | bytearray]:
    archive = session.archive
    history = session.history
    flags = (_STRICT if session.strict else 0) | (_ARCHIVED if archive else 0)
    parts: list[bytes | bytearray]
    parts = [struct.pack(_GAME, session.deal, flags, session.made, len(history)), history]
    if not session.deal:
        parts.append(session.cards)
    if archive:
        parts.append(struct.pack(_ARCHIVE, archive.count, archive.joined))
        parts += (archive.position, archive.route)
    return parts


def _contents(position: bytearray) -> list[object]:
    """What no move changes: the order of the offsets, their ends, the rules and the cards."""
    offsets = list(position[: position[0]])
    cards = sorted([card & ~FACE_DOWN for card in position[position[0] : -1]])
    return [offsets == sorted(offsets), offsets[:1], offsets[-1:], position[-1], cards]


def encode(player: Player, frame: bytearray) -> memoryview:
    """Write all but the header, growing `frame` if need be. The padding counts as payload.

    With a frame of a slot's size it needs no memory but for a few small objects.
    """
    play = player.play
    frame[HEADER_SIZE:_IN_PLAY_AT] = player.settings
    frame[_IN_PLAY_AT] = player.game if play else _NO_GAME
    frame[_COUNT_AT] = len(GAMES)
    start = _COUNT_AT + 1
    for progress in player.progress:
        end = start + _PROGRESS_SIZE
        in_play = play and play.progress is progress
        for part in _parts(play.session) if play and in_play else (progress.packed,):
            at = end
            end += len(part)
            while end > len(frame):
                frame += bytes(BLOCK)
            frame[at:end] = part
        figures = progress.statistics
        cursor = progress.cursor | (_ALL_COACHED if progress.flags & ALL_COACHED else 0)
        struct.pack_into(
            _PROGRESS, frame, start,
            figures.played, figures.won, figures.won_with_help, figures.streak,
            figures.best_streak, figures.best_seconds, figures.fewest_moves,
            progress.seconds, progress.flags & 255, cursor, end - start - _PROGRESS_SIZE,
        )  # fmt: skip
        start = end
    for progress in player.progress:
        while start + BOOK_SIZE > len(frame):
            frame += bytes(BLOCK)
        frame[start : start + BOOK_SIZE] = progress.book
        start += BOOK_SIZE
    padding = -start % BLOCK
    frame[start : start + padding] = _ZEROS[:padding]
    return memoryview(frame)[: start + padding]


def has_unknown_games(frame: memoryview) -> bool:
    return len(frame) > _COUNT_AT and frame[_COUNT_AT] > len(GAMES)


def decode(frame: memoryview, version: int) -> Player:
    """Only the game in play is replayed. The others stay packed until they are wanted."""
    _expect(len(frame) > _COUNT_AT)
    player = Player(GamePacker())
    settings = player.settings
    settings[:] = bytes(frame[HEADER_SIZE:_IN_PLAY_AT])
    # Version 1 had 1 for "winnable", which now means easy.
    _expect(max(settings[:GRADE]) <= 1 and settings[GRADE] < len(GRADES))
    _expect(0 < settings[BRIGHTNESS] <= BRIGHTEST)
    end = _COUNT_AT + 1
    for progress in player.progress[: frame[_COUNT_AT]]:
        _expect(end + _PROGRESS_SIZE <= len(frame))
        figures = progress.statistics
        (
            figures.played, figures.won, figures.won_with_help, figures.streak,
            figures.best_streak, figures.best_seconds, figures.fewest_moves,
            progress.seconds, flags, cursor, size,
        ) = struct.unpack_from(_PROGRESS, frame, end)  # fmt: skip
        progress.flags = flags | (ALL_COACHED if cursor & _ALL_COACHED else 0)
        progress.cursor = cursor & ~_ALL_COACHED
        end += _PROGRESS_SIZE + size
        progress.packed = bytes(frame[end - size : end])
    for progress in player.progress[: frame[_COUNT_AT]]:
        if version > 1:
            end += BOOK_SIZE
            _expect(end <= len(frame))
            progress.book[:] = bytes(frame[end - BOOK_SIZE : end])
            _expect(progress.book[CHALLENGE_AT] < CHALLENGE_COUNT)
        elif progress.flags & COUNTED:
            progress.flags |= UNDONE  # it may have been
    _expect(end <= len(frame))
    if frame[_IN_PLAY_AT] != _NO_GAME:
        _expect(frame[_IN_PLAY_AT] < frame[_COUNT_AT] and player.resume(frame[_IN_PLAY_AT]))
    player.changes.pending = False
    return player
