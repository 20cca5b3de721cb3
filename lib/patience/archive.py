"""What a very long game keeps of the moves that have dropped out of its undo history."""

from __future__ import annotations

import struct

from patience.rules.cards import FACE_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.rules.interface import Rules

_ROUTE_LIMIT = 1000
_LONGEST_LOOP = 8
_HEAD = "<IB"  # count, joined
_HEAD_SIZE = 5


class Archive:
    """The position where the history starts, and a route there from the deal.

    A game only gets this long by going round in circles, so the route leaves out short loops.
    If it fills up all the same, it stops early and `joined` turns False.
    """

    def __init__(self, position: bytearray) -> None:
        self.position = position
        self.count = 0
        self.route = bytearray()
        self.joined = True
        self._recent: list[bytes] = []  # the positions before the route's last moves

    def add(self, rules: Rules, move: int) -> None:
        self._recent.append(bytes(self.position))
        del self._recent[:-_LONGEST_LOOP]
        rules.play(self.position, move)
        self.count += 1
        self.joined = self.joined and len(self.route) < _ROUTE_LIMIT
        if self.joined:
            self.route.append(move)
            reached = bytes(self.position)
            if reached in self._recent:
                start = self._recent.index(reached)
                self.route[start - len(self._recent) :] = b""
                del self._recent[start:]

    def packed(self) -> bytes:
        return struct.pack(_HEAD, self.count, self.joined) + self.position + self.route


def unpack(data: bytes, position: bytearray) -> Archive:
    """Read an archive, and turn the deal's first `position` into the archive's own."""
    end = _HEAD_SIZE + len(position)
    archive = Archive(bytearray(data[_HEAD_SIZE:end]))
    if len(data) < end or _contents(archive.position) != _contents(position):
        raise ValueError("not a position of this game")
    archive.count, joined = struct.unpack_from(_HEAD, data)
    archive.joined = bool(joined)
    archive.route = bytearray(data[end:])
    position[:] = archive.position
    return archive


def _contents(position: bytearray) -> list[object]:
    """What no move changes: the order of the offsets, their ends, the rules and the cards."""
    offsets = list(position[: position[0]])
    cards = sorted([card & ~FACE_DOWN for card in position[position[0] : -1]])
    return [offsets == sorted(offsets), offsets[:1], offsets[-1:], position[-1], cards]
