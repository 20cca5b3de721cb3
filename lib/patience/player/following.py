"""Keeps a line of moves with the game in play, so that hints along it need no thought."""

from __future__ import annotations

import struct
from binascii import crc32

from patience.player.play import STEP
from patience.rules import NO_MOVE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from patience.games.advice import Step
    from patience.player.play import Play

_PIECE = 300  # bytes of a line, since a heap that has been played in has no long gaps


def extend(line: list[bytes], play: Play, position: bytearray, step: Step) -> None:
    """Adds a step from this position to the line, and makes its move."""
    move, reason, marks, undo = step
    if not line or len(line[-1]) > _PIECE:
        line.append(b"")
    head = struct.pack(STEP, crc32(position) >> 2, move, undo, len(marks), len(reason))
    line[-1] += head + bytes([number for mark in marks for number in mark]) + reason.encode()
    if move != NO_MOVE:
        play.rules.play(position, move)


def follow(play: Play, win: Sequence[int]) -> None:
    """Hints keep to this win, whenever the game is on its way."""
    position = bytearray(play.position)
    play.win = []
    for move in win:
        extend(play.win, play, position, (move, "", (), 0))
