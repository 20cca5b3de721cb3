"""A best-first search for a win, in a few kilobytes. docs/coach-freecell.md has the method.

A node is one `bytes`, which sorts by its score: two bytes of that, each column's cost, and the card
that each suit wants next. The twelve piles and the moves that led here follow, with 0 between.
"""

from __future__ import annotations

from binascii import crc32

from patience.rules import PLACES
from patience.tableau.cells import CELL
from patience.tableau.rules import PARENT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# A card not up, a move, a break in a run, a card above a lower one, a card above one that is
# wanted, each rank that a bottom card is short of a king, an empty pile, and each cell in turn.
_WEIGHTS = b"\x08\x05\x0b\x02\x03\x01\x05\x05\x06\x0e\x0f"
_MARKS = 4093  # a prime, so that a mark's place and its value are independent
_PIECE = 256  # of the marks, since a heap that has been played in has no long gaps


class Search:
    """Each `seed` has weights of its own, and 0 has the best. It keeps `width` open nodes."""

    def __init__(self, seed: int, width: int = 32) -> None:
        weights = list(_WEIGHTS)
        if seed:
            for index in range(len(weights)):
                noise = crc32(bytes((seed & 255, index))) % 251
                weights[index] = (weights[index] * (56 + noise * noise // 600 + noise // 4)) >> 7
        self._weights = weights
        self._cells = [sum(weights[7 : 7 + used]) for used in range(5)]
        self._width = width
        self._marks = [bytearray(_PIECE) for _ in range(_MARKS // _PIECE + 1)]
        self._open: list[bytes] = []
        self.win: bytes | None = None  # its moves, without the safe ones
        self.left = 52  # the fewest cards not up in any node
        self.steps = 0  # nodes expanded
        self.narrowed = False  # whether any was left untried

    def run(self, position: bytearray, steps: int) -> Iterator[None]:
        """Looks for `win`, and yields after every step."""
        piles = [bytes(position[position[n] : position[n + 1]]) for n in range(12)] + [b""]
        wanted = bytes([n * 16 + position[n + 13] - position[n + 12] + 1 for n in range(4)])
        self._add(piles, bytearray(10) + wanted, 255, True)
        while self._open and self.win is None:
            if self.steps == steps:
                self.narrowed = True
                break
            self._expand(self._open.pop())
            self.steps += 1
            yield None

    def _expand(self, node: bytes) -> None:
        piles = node[14:].split(b"\0")
        wanted = node[10:14]
        takers: dict[int, list[int]] = {}  # the columns, by the colour and rank of their top card
        gap = -1
        room = free = piles[8:12].count(b"") + 1
        for column in range(8):
            if pile := piles[column]:
                takers.setdefault(pile[-1] & 0x2F, []).append(column)
            else:
                room *= 2
                gap = column
        for source in range(12):
            if not (pile := piles[source]):
                continue
            card = pile[-1]
            if wanted[card >> 4] == card:
                self._move(node, piles, source, UP, 1)
            count = 1
            while True:
                parent = PARENT[card]
                if parent in takers:
                    for target in takers[parent]:
                        self._move(node, piles, source, target, count)
                whole = count == len(pile)
                if whole or count == room or pile[-count - 1] & 0x2F != parent:
                    break
                count += 1
                card = pile[-count]
            if gap >= 0 and (source > 7 or not whole or count > room // 2):
                self._move(node, piles, source, gap, min(count, room // 2))
            if free > 1 and source < 8:
                self._move(node, piles, source, CELL, 1)

    def _move(self, node: bytes, piles: list[bytes], source: int, target: int, count: int) -> None:
        piles = piles[:]
        head = bytearray(node[:14])
        pile = piles[source]
        piles[source] = rest = pile[:-count]
        piles[12] += bytes((source * PLACES + target,))
        changed = 1 << source | 1 << target
        if target == UP:
            head[10 + (pile[-1] >> 4)] += 1
            changed = 255
        else:
            piles[piles.index(b"", 8) if target == CELL else target] += pile[-count:]
        uncovered = rest[-1] if rest else 0
        self._add(piles, head, changed, target == UP or head[10 + (uncovered >> 4)] == uncovered)

    def _add(self, piles: list[bytes], head: bytearray, changed: int, rising: bool) -> None:
        """`changed` has a bit for each column to cost again. If `rising`, safe cards go up."""
        while rising:
            rising = False
            for source in range(12):
                if (pile := piles[source]) and head[10 + (pile[-1] >> 4)] == (card := pile[-1]):
                    other = 10 if card & 0x20 else 12
                    if card & 15 <= max(2, min(head[other] & 15, head[other + 1] & 15)):
                        piles[source] = pile[:-1]
                        head[10 + (card >> 4)] += 1
                        changed = 255
                        rising = True
        mark = crc32(head[10:], crc32(b"\0".join(sorted(piles[:8])))) >> 2
        marks, place = self._marks[mark % _MARKS // _PIECE], mark % _MARKS % _PIECE
        if marks[place] == mark % 255 + 1:
            return
        marks[place] = mark % 255 + 1
        wanted = head[10:]
        left = 152 - sum(wanted)
        if left < self.left:
            self.left = left
            if not left:
                self.win = piles[12]
        each, move, broken, above, covering, base, empty = self._weights[:7]
        column = 2
        for pile in piles[:8]:
            if changed & 1:
                cost = cover = parent = 0
                if pile:
                    low = pile[0] & 15
                    cost = base * (13 - low) - broken
                    for card in pile:
                        cost += cover if PARENT[card] == parent else cover + broken
                        parent = card & 0x2F
                        if card & 15 > low:
                            cost += above
                        else:
                            low = card & 15
                        if wanted[card >> 4] == card:
                            cover += covering
                head[column] = cost if cost < 255 else 255
            changed >>= 1
            if not changed:
                break
            column += 1
        score = each * left + move * len(piles[12]) + sum(head[2:10])
        score += self._cells[4 - piles[8:12].count(b"")] + (0 if b"" in piles[:8] else empty)
        head[0] = score >> 8
        head[1] = score & 255
        self._keep(bytes(head) + b"\0".join(piles))

    def _keep(self, node: bytes) -> None:
        """The open nodes are in order, with the best last."""
        nodes = self._open
        low, high = 0, len(nodes)
        while low < high:
            middle = low + high >> 1
            if nodes[middle] > node:
                low = middle + 1
            else:
                high = middle
        nodes.insert(low, node)
        if len(nodes) > self._width:
            del nodes[0]
            self.narrowed = True
