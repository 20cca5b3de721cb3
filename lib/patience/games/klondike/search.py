"""The coach's search: best first, and on past cards that would turn up, which stay unknown.

A set of cards is two masks, one of clubs and hearts and one of spades and diamonds. So like cards
have the same bit: a black one's rank less one, and a red one's 14 higher.
"""

from __future__ import annotations

from array import array
from binascii import crc32

from patience.games.klondike.rules import PILES, STOCK, WASTE
from patience.games.klondike.steps import OWES, safe_step, steps, take
from patience.rules.cards import FACE_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

# For a draw of one and of three. docs/coach-klondike.md names them, in this order.
_STEP_WEIGHTS = ((8, 11, 4, -6, -8, 0), (46, 11, 11, 6, -6, -12))
_WEIGHTS = (
    (11, 17, -7, 0, 0, 22, 12, -16, -6, 7, 9, 0, 0, -4),
    (11, -7, -7, 2, 14, 29, 3, -4, 0, 2, 13, -2, -4, -4),
)
_TURNING = 1000  # so that a line that turns a card is played before any that does not
_POSITIONS = (250, 600)  # that a search scores
_OPEN = 24
_MARKS = 512
_ACES = 1 | 1 << 14
_KINGS = _ACES << 12
_ALL = _ACES * 0x1FFF
_ONES = bytes([bin(n).count("1") for n in range(128)])


def _bit(card: int) -> int:
    return 1 << (card & 15) - 1 + (card >> 5) * 14


def _children(cards: int) -> int:
    """The cards that can go on these. An ace never needs to."""
    return (cards & 0x1FFC) << 13 | cards >> 15 & 0xFFE


def _count(first: int, second: int, among: int) -> int:
    first &= among
    second &= among
    ones = _ONES
    return (
        ones[first & 127] + ones[first >> 7 & 127] + ones[first >> 14 & 127] + ones[first >> 21]
    ) + (
        ones[second & 127] + ones[second >> 7 & 127] + ones[second >> 14 & 127] + ones[second >> 21]
    )


def _masks(cards: bytearray) -> list[int]:
    masks = [0, 0]
    for card in cards:
        if card < FACE_DOWN:
            masks[card >> 4 & 1] |= _bit(card)
    return masks


class _Judge:
    """Scores the tables of one search, which have the same face-down cards."""

    def __init__(self, table: bytearray) -> None:
        self.down = [
            sum(card >= FACE_DOWN for card in table[table[n] : table[n + 1]]) for n in range(PILES)
        ]
        self.unseen = [_ALL ^ mask for mask in _masks(table[table[0] : -2])]
        self.weights = _WEIGHTS[table[-2] > 1]
        self.bits = [_bit(card) if card & 15 else 0 for card in range(FACE_DOWN + 1)]

    def score(self, table: bytearray, stock: int, stock2: int) -> int:
        bits = self.bits
        tops = heads = heads2 = gap = column = 0
        start = table[0]
        for down in self.down:
            column += 1
            end = table[column]
            if end == start:
                gap = _KINGS
            elif end > start + down:
                tops |= bits[table[end - 1]]
                if down:
                    card = table[start + down]
                    if card & 16:
                        heads2 |= bits[card]
                    else:
                        heads |= bits[card]
            start = end
        due = 1 << table[10] - table[9] | 1 << 14 + table[12] - table[11]
        due2 = 1 << table[11] - table[10] | 1 << 14 + table[13] - table[12]
        on_top = _children(tops) | gap
        fit, fit2 = on_top | due, on_top | due2
        end, drawn = table[STOCK], table[-1]
        now = later = 0
        if table[-2] == 1:
            now = _count(stock & fit, stock2 & fit2, _ALL)
        elif end > start:
            for at in range(start + (drawn or 3) - 1, end - 1, 3):
                card = table[at]
                if bits[card] & (fit2 if card & 16 else fit):
                    now += 1
            for at in range(start + 2, end - 1, 3):
                card = table[at]
                if bits[card] & (fit2 if card & 16 else fit):
                    later += 1
            card = table[end - 1]
            if bits[card] & (fit2 if card & 16 else fit):
                now += 1
                later += 1
        up = table[13] - end
        unseen, unseen2 = self.unseen
        if not unseen | unseen2:
            return 2 * up + now + later - 10 * (end - start)
        on_stock = _children(stock | stock2)
        orphans = ~(on_top | on_stock | _children(unseen | unseen2) | _KINGS | _ACES)
        parent_up = _children(due - _ACES | due2 - _ACES)
        w = self.weights
        return (
            w[0] * up
            + w[1] * (end - start)
            + w[2] * _count(stock, stock2, 3 * _ACES)
            + w[3] * now
            + w[4] * later
            + w[5] * _count(heads, heads2, on_top)
            + w[6] * _count(heads, heads2, on_stock)
            + w[7] * _count(heads, heads2, orphans)
            + (w[8] and w[8] * _count(stock, stock2, orphans))
            + w[9] * _count(unseen, unseen2, on_top)
            + w[10] * _count(unseen, unseen2, on_top | on_stock)
            + (w[11] and w[11] * _count(unseen, unseen2, parent_up))
            + (w[12] and w[12] * _count(stock, stock2, parent_up))
            + (w[13] if gap & (heads | heads2) else 0)
        )


def best_line(root: bytearray, firsts: list[int]) -> Generator[int, None, list[int]]:
    """The best line that starts with one of these steps. Yields the percent done."""
    judge = _Judge(root)
    down = judge.down
    turn, depth, first_depth, move, early, early_stock = _STEP_WEIGHTS[root[-2] > 1]
    if not any(down):
        move = early = early_stock = 0
    most = _POSITIONS[root[-2] > 1]
    # By a table's checksum: more of that, and what the best line to it earned on the way.
    checks, earnings = bytearray(_MARKS), array("h", range(_MARKS))
    stock, stock2 = _masks(root[root[WASTE] : root[STOCK]])
    # Each is a score, a table, its steps from the last back, their earnings, whether one turned a
    # card, and the stock. The best is last.
    nodes: list[Any] = [(0, root, None, 0, False, stock, stock2)]
    best, best_path = -9999, None
    scored = 0
    while nodes and (scored < most or not best_path):
        rank, parent, before, earned_before, turned_before, stock, stock2 = nodes.pop()
        for step in steps(parent, before[0]) if before else firsts:
            table, path, turned = bytearray(parent), before, turned_before
            earned = earned_before + (move if turned else move + early)
            left, left2 = stock, stock2
            if step & 15 == WASTE:
                earned += 0 if turned else early_stock
                if step >> 13 & 16:
                    left2 ^= judge.bits[step >> 13]
                else:
                    left ^= judge.bits[step >> 13]
            while step:
                take(table, step)
                path = (step, path)
                source = step & 15
                if source < PILES and 0 < down[source] == table[source + 1] - table[source]:
                    earned += turn + down[source] * (depth if turned else depth + first_depth)
                    turned = True
                stirs = source < PILES or step >> 4 & 15 > PILES
                step = safe_step(table) if stirs and not step & OWES else 0
            assert path
            if path[0] & OWES:
                score = rank + 1
            else:
                check = crc32(table) >> 8
                slot = check % _MARKS
                if checks[slot] == check >> 16 | 1 and earnings[slot] >= earned:
                    continue
                checks[slot], earnings[slot] = check >> 16 | 1, earned
                score = earned + judge.score(table, left, left2)
                scored += 1
                if score + _TURNING * turned > best:
                    best, best_path = score + _TURNING * turned, path
                if not scored % 8:
                    yield min(99, 100 * scored // most)
            at = len(nodes)
            while at and nodes[at - 1][0] >= score:
                at -= 1
            nodes.insert(at, (score, table, path, earned, turned, left, left2))
            if len(nodes) > _OPEN:
                nodes.pop(0)
    line = []
    while best_path:
        step, best_path = best_path
        line.append(step)
    line.reverse()
    return line
