"""Reads a save's payload. It raises ValueError at what makes no sense."""

from __future__ import annotations

import struct

from patience import GAMES
from patience.games import entry
from patience.player import Player
from patience.player.format import (
    ARCHIVE,
    ARCHIVE_SIZE,
    GAME,
    GAME_SIZE,
    IN_PLAY,
    LAST_PLAYED,
    OFFERED,
    PROGRESS,
    PROGRESS_SIZE,
    ROW,
)
from patience.player.play import Play
from patience.player.progress import CHALLENGE_COUNT, FIGURES, RECENT_SIZE
from patience.player.reader import Bytes, expect
from patience.player.settings import BRIGHTEST, BRIGHTNESS, GRADE, HARDEST
from patience.rules.cards import FACE_DOWN
from patience.session import AUTOMATIC, Session
from patience.storage import HEADER_SIZE, VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.progress import Progress


def unpack(game: int, packed: bytes) -> Session:
    """The rules must accept every move, those for redo too."""
    reader = Bytes(packed)
    deal, variant, archived, made, length = reader.numbers(GAME, GAME_SIZE)
    history, counts = bytearray(reader.take(length)), bytearray(reader.take(length))
    kind = entry(GAMES[game])
    expect(variant < len(kind.variants) and (not length or counts[0] < AUTOMATIC))
    cards = reader.take(0 if deal else kind.cards)
    session = Session(kind.id, deal, cards=cards, variant=kind.variants[variant])
    if archived:
        from patience.archive import Archive

        count, joined = reader.numbers(ARCHIVE, ARCHIVE_SIZE)
        position = bytearray(reader.take(len(session.position)))
        expect(_contents(position) == _contents(session.position))
        session.position[:] = position
        session.archive = archive = Archive(position)
        archive.count, archive.joined = count, joined
        archive.route = bytearray(reader.take(len(reader.rest) // 2))
        archive.counts = bytearray(reader.take(len(archive.route)))
    session.history, session.counts = history, counts
    while session.redo():
        pass
    while session.made > made:
        session.undo()
    expect(session.made == made)
    return session


def _contents(position: bytearray) -> list[object]:
    """What no move changes: the order of the offsets, their ends, the rules and the cards."""
    offsets = list(position[: position[0]])
    cards = sorted([card & ~FACE_DOWN for card in position[position[0] : -1]])
    return [offsets == sorted(offsets), offsets[:1], offsets[-1:], position[-1], cards]


def decode(frame: memoryview) -> Player | None:
    """None for a later version. Only the game in play is replayed; the others stay packed."""
    version = struct.unpack_from("<H", frame, 4)[0]
    if version > VERSION:
        return None
    player = Player()
    reader = Bytes(frame[HEADER_SIZE:])
    if version == VERSION:
        in_play = _read(player, reader)
    else:
        from patience.player.migrating import read_earlier

        in_play = read_earlier(player, reader, version)
    settings = player.settings
    expect(max(settings[:GRADE]) <= 1 and settings[GRADE] <= HARDEST)
    expect(0 < settings[BRIGHTNESS] <= BRIGHTEST)
    expect(max([progress.challenge for progress in player.progress]) < CHALLENGE_COUNT)
    if in_play:
        progress = player.progress[player.game]
        player.play = Play(unpack(player.game, progress.packed), progress, player)
        progress.packed = b""
    return player


def _read(player: Player, reader: Bytes) -> bool:
    """Returns whether a game is in play."""
    player.settings[:] = reader.take(len(player.settings))
    ids = [name.encode() for name in GAMES]
    in_play = False
    while len(reader.rest) and reader.rest[0]:
        tag = reader.take(1 + reader.rest[0] + 2)
        body = reader.take(struct.unpack("<H", tag[-2:])[0])
        if tag[1:-2] in ids:
            game = ids.index(tag[1:-2])
            state = _read_section(player.progress[game], Bytes(body))
            if state & LAST_PLAYED:
                player.game, in_play = game, state & IN_PLAY > 0
        else:
            player.unknown.append(tag + body)
    return in_play


def _read_section(progress: Progress, reader: Bytes) -> int:
    (
        state, progress.flags, progress.seconds, progress.cursor,
        progress.variant, progress.challenge, progress.lessons, rows,
    ) = reader.numbers(PROGRESS, PROGRESS_SIZE)  # fmt: skip
    progress.offered = state & OFFERED > 0
    progress.medals[:] = reader.take(len(progress.medals))
    progress.recent[:] = reader.take(len(progress.recent))
    progress.figures = [list(reader.numbers(ROW, 4 * FIGURES)) for _ in range(rows)]
    variants = [progress.recent[at] for at in range(2, len(progress.recent), RECENT_SIZE)]
    expect(rows and max(variants) < max(1, rows - 1))
    progress.packed = bytes(reader.rest)
    return int(state)
