"""Reads a save's payload, of any released version. It raises ValueError at what makes no sense."""

from __future__ import annotations

import struct

from patience import GAMES
from patience.games import entry
from patience.player import Player
from patience.player.format import (
    ARCHIVE,
    ARCHIVE_SIZE,
    ARCHIVED,
    BOOK,
    BOOK_SIZE,
    COACHED_BIT,
    COUNT_AT,
    GAME,
    GAME_SIZE,
    IN_PLAY_AT,
    NO_GAME,
    PROGRESS,
    PROGRESS_SIZE,
    STRICT_GAME,
)
from patience.player.play import Play
from patience.player.progress import (
    ALL,
    ALL_COACHED,
    CARDS_UP,
    CHALLENGE_COUNT,
    COUNTED,
    FIGURES,
    UNDONE,
    WON_WITHOUT_UNDO,
)
from patience.player.settings import BRIGHTEST, BRIGHTNESS, GRADE, GRADES
from patience.rules.cards import FACE_DOWN
from patience.session import AUTOMATIC, Session
from patience.storage import HEADER_SIZE, VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.progress import Progress


def _expect(condition: object) -> None:
    if not condition:
        raise ValueError


def unpack(game: int, packed: bytes) -> Session:
    """The rules must accept every move, those for redo too."""
    _expect(len(packed) >= GAME_SIZE)
    deal, flags, made, length = struct.unpack_from(GAME, packed)
    start = GAME_SIZE + length
    end = start + (0 if deal else entry(GAMES[game]).cards)
    _expect(end <= len(packed) and (not length or packed[GAME_SIZE] < AUTOMATIC))
    session = Session(GAMES[game], deal, bool(flags & STRICT_GAME), packed[start:end])
    if flags & ARCHIVED:
        from patience.archive import Archive

        route = end + ARCHIVE_SIZE + len(session.position)
        position = bytearray(packed[end + ARCHIVE_SIZE : route])
        _expect(route <= len(packed) and _contents(position) == _contents(session.position))
        session.position[:] = position
        session.archive = archive = Archive(position)
        archive.count, archive.joined = struct.unpack_from(ARCHIVE, packed, end)
        archive.route = bytearray(packed[route:])
    session.history = bytearray(packed[GAME_SIZE:start])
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


def decode(frame: memoryview) -> Player | None:
    """None for a later release's. Only the game in play is replayed; the others stay packed."""
    version = struct.unpack_from("<H", frame, 4)[0]
    if version > VERSION or len(frame) > COUNT_AT and frame[COUNT_AT] > len(GAMES):
        return None
    _expect(len(frame) > COUNT_AT)
    player = Player()
    settings = player.settings
    settings[:] = bytes(frame[HEADER_SIZE:IN_PLAY_AT])
    # Version 1 had 1 for "winnable", which now means easy.
    _expect(max(settings[:GRADE]) <= 1 and settings[GRADE] < len(GRADES))
    _expect(0 < settings[BRIGHTNESS] <= BRIGHTEST)
    end = COUNT_AT + 1
    saved = player.progress[: frame[COUNT_AT]]
    for progress in saved:
        _expect(end + PROGRESS_SIZE <= len(frame))
        *figures, progress.seconds, flags, cursor, size = struct.unpack_from(PROGRESS, frame, end)
        progress.figures[ALL][:WON_WITHOUT_UNDO] = figures
        progress.flags = flags | (ALL_COACHED if cursor & COACHED_BIT else 0)
        progress.cursor = cursor & ~COACHED_BIT
        end += PROGRESS_SIZE + size
        progress.packed = bytes(frame[end - size : end])
    for progress in saved:
        if version > 1:
            _expect(end + BOOK_SIZE <= len(frame))
            _read_book(progress, frame, end)
            end += BOOK_SIZE
        elif progress.flags & COUNTED:
            progress.flags |= UNDONE  # it may have been
    _expect(end <= len(frame))
    game = frame[IN_PLAY_AT]
    if game != NO_GAME:
        _expect(game < len(saved))
        progress = saved[game]
        player.game = game
        player.play = Play(unpack(game, progress.packed), progress, player)
        progress.packed = b""
    return player


def _read_book(progress: Progress, frame: memoryview, at: int) -> None:
    *figures, recent, medals, challenge, progress.lessons = struct.unpack_from(BOOK, frame, at)
    _expect(challenge < CHALLENGE_COUNT)
    progress.recent[:], progress.medals[:], progress.challenge = recent, medals, challenge
    progress.figures[:ALL] = [figures[:FIGURES], figures[FIGURES:]]
    for figure in (WON_WITHOUT_UNDO, CARDS_UP):
        progress.figures[ALL][figure] = figures[figure] + figures[FIGURES + figure]
