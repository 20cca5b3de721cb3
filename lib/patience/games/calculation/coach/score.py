"""Scores a plan for Calculation by adding up entries of trained tables.

A slot waits for the one before it, and its card for the cards on top of it. A *wait* packs into
one small int how many cards of the stock must go up first on each ladder, six bits apiece, and
above those a bit for each pile whose top card must go first. Because 64 % 63 is 1, `% 63` adds
up the four counts. docs/coach-calculation.md describes the tables.
"""

from __future__ import annotations

from array import array

from patience.files import open_data
from patience.games.calculation.coach.plan import DEPTH, NEXT, PILE_SHIFT, SLOT_RANKS, SLOTS, UP
from patience.games.calculation.rules import PILES
from patience.games.zeros import zeros
from patience.rules.cards import KING

DEAD = -100_000
COUNTS = 0xFFFFFF
BLOCKED = 0xF000000
FIRST_BLOCKED = 0x1000000
GUARDS = 0x820820  # the top bit of each count

DECISIONS = 48
STAGES = 6
SCALE = 48  # of a score, for each unit of the log odds of a win
BANDS = 8
SHAPES = 70
DAMAGES = 5
ROWS = 10  # one for each card of a rank that has one, two, three or four to come
# A row has an entry for a slot that is next, one for a slot behind due cards only, and then one
# for each shape in each further band. So band 2, shape 0 is entry 2.
ROW = 2 + (BANDS - 2) * SHAPES
FIRST_SHAPE = 2 - 2 * SHAPES
# Where each table starts. The first, at 0, codes a damage; up to RUNG_TABLE none is trained.
BAND = DECISIONS + 1
SHAPE = BAND + DECISIONS + 1
LEAST_DAMAGE = SHAPE + 221
RUNG_TABLE = LEAST_DAMAGE + SHAPES
WASTE_TABLE = RUNG_TABLE + SLOTS * DAMAGES
DELAY_TABLE = WASTE_TABLE + 4 * BANDS * BANDS
PILE_TABLE = DELAY_TABLE + SLOTS * BANDS
SLOT_TABLE = PILE_TABLE + BANDS
TABLES_SIZE = SLOT_TABLE + ROWS * ROW


class Scorer:
    def __init__(self, strict: int, turned: int) -> None:
        """Read the tables for the card that has `turned` others before it."""
        # In pieces, since a heap that has just compiled the coach has few large gaps.
        self._tables = zeros("b", SLOT_TABLE)
        self._slot_table = [array("b", bytes(ROW)) for _ in range(ROWS)]
        with open_data(
            "games/calculation/data/" + ("strict.bin" if strict else "free.bin")
        ) as file:
            file.seek(turned * STAGES // DECISIONS * TABLES_SIZE)
            for piece in [self._tables] + self._slot_table:
                file.readinto(piece)

    def count(self, plan: bytearray) -> None:
        """Get ready for plans with the same ranks to come as this one."""
        left = self._left = bytearray(KING + 1)
        for slot in range(SLOTS):
            left[SLOT_RANKS[slot]] += not plan[slot]
        rows: list[array[int]] = []
        for n in left:
            rows += self._slot_table[n * (n - 1) // 2 : n * (n + 1) // 2]
        self._rows = rows
        self._keys = [0] * len(rows)
        self._waits = [0] * len(rows)

    def score(self, plan: bytearray) -> int:
        """Higher is better, and DEAD if the waits form a loop."""
        tables = self._tables
        waits = self._waits
        keys = self._keys
        left = self._left
        ranks = SLOT_RANKS
        ends = plan[NEXT:]
        ladders = [0, 0, 0, 0]
        piles = [0, 0, 0, 0]
        tops = []  # for each pile with a card that is not yet due: the top such card's wait
        total = found = ladder = stalled = 0
        while stalled < PILES:
            slot = ends[ladder]
            wait = ladders[ladder]
            unit = 1 << 6 * ladder
            while True:
                card = plan[slot]
                if card:
                    pile = card >> PILE_SHIFT
                    if card != ends[PILES + pile]:
                        break
                    ends[PILES + pile] = card - 1
                    above = piles[pile]
                    # In each count, by how much the card above waits longer, if it does.
                    more = (above | GUARDS) - wait
                    ahead = more & GUARDS
                    more &= ahead - (ahead >> 5)
                    delay = tables[BAND + more % 63]
                    row = left[ranks[slot]] * BANDS + tables[BAND + (wait & COUNTS) % 63]
                    total += tables[WASTE_TABLE + row * BANDS + delay]
                    total += tables[DELAY_TABLE + slot * BANDS + delay]
                    wait = wait + more | above & BLOCKED
                    if wait and not above:
                        tops.append(wait & COUNTS | FIRST_BLOCKED << pile)
                        wait |= FIRST_BLOCKED << pile
                    piles[pile] = wait
                else:
                    waits[found] = wait
                    keys[found] = slot
                    found += 1
                    wait += unit
                slot += 1
                stalled = 0
            ends[ladder] = slot
            ladders[ladder] = wait
            stalled += 1
            ladder = ladder + 1 & 3
        if (ends[4] | ends[5] | ends[6] | ends[7]) & DEPTH:
            return DEAD
        empty = PILES - len(tops)
        total += empty * tables[PILE_TABLE]
        for top in tops:
            total += tables[PILE_TABLE + tables[BAND + (top & COUNTS) % 63]]
        found = 0
        for wait in waits:
            slot = keys[found]
            if wait:
                code = empty
                blocked = wait & BLOCKED
                guarded = wait | GUARDS
                for top in tops:
                    if not top & blocked:
                        more = guarded - top
                        ahead = more & GUARDS
                        code += tables[(more & ahead - (ahead >> 5)) % 63]
                key = tables[SHAPE + code]
                total += tables[RUNG_TABLE + slot * DAMAGES + tables[LEAST_DAMAGE + key]]
                key += tables[BAND + 1 + (wait & COUNTS) % 63] * SHAPES + FIRST_SHAPE
            else:
                key = 0 if plan[slot - 1] == UP else 1
            keys[found] = ranks[slot] * ROW + key
            found += 1
        keys.sort()  # by rank, as the rows are, and then with the soonest needed first
        found = 0
        for entries in self._rows:
            total += entries[keys[found] % ROW]
            found += 1
        return total
