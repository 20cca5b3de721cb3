"""What a very long game keeps of the moves that have dropped out of its undo history."""

from __future__ import annotations

from patience.rules import COUNT_SHIFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.rules.interface import Rules

_ROUTE_LIMIT = 1000
_LONGEST_LOOP = 8


class Archive:
    """The position where the history starts, and a route there from the deal.

    A game only gets this long by going round in circles, so the route leaves out short loops.
    If it fills up all the same, it stops early and `joined` turns False.
    """

    def __init__(self, position: bytearray) -> None:
        self.position = position
        self.count = 0
        self.route = bytearray()  # the moves' low bytes
        self.counts = bytearray()  # and their high ones
        self.joined = True
        self._recent: list[bytes] = []  # the positions before the route's last moves

    def add(self, rules: Rules, move: int) -> None:
        self._recent.append(bytes(self.position))
        del self._recent[:-_LONGEST_LOOP]
        rules.play(self.position, move)
        self.count += 1
        self.joined = self.joined and len(self.route) < _ROUTE_LIMIT
        if self.joined:
            self.route.append(move & 255)
            self.counts.append(move >> COUNT_SHIFT)
            reached = bytes(self.position)
            if reached in self._recent:
                start = self._recent.index(reached)
                loop = len(self._recent) - start
                self.route[-loop:] = self.counts[-loop:] = b""
                del self._recent[start:]
