"""Scores a plan for Calculation by adding up entries of trained tables.

A slot waits for the one before it, and its card for the cards on top of it. A *wait* packs into
one small int how many cards of the stock must go up first on each ladder, six bits apiece, and
above those a bit for each pile whose top card must go first. Because 64 % 63 is 1, `% 63` adds
up the four counts.
"""

from __future__ import annotations

from array import array

from patience import open_data
from patience.coach.calculation_plan import DEPTH, NEXT, PILE_SHIFT, SLOT_RANKS, SLOTS, UP
from patience.rules.calculation import PILES
from patience.rules.cards import KING

DEAD = -100_000
COUNTS = 0xFFFFFF
BLOCKED = 0xF000000
FIRST_BLOCKED = 0x1000000
GUARDS = 0x820820  # the top bit of each count

NEED_BAND = 0
WAIT_BAND = 49
TAKES_BAND = 98
DAMAGE_CODE = 147
SHAPE = 196
SLOT_TABLE = 417
NEEDS = 12
SHAPES = 70
WASTE_TABLE = SLOT_TABLE + 10 * NEEDS * SHAPES
PILE_TABLE = WASTE_TABLE + 256
TABLES_SIZE = PILE_TABLE + 144
STAGES = 4


class Scorer:
    def __init__(self) -> None:
        self._tables = array("b", range(0))
        self._tables = array("b", bytes(TABLES_SIZE))
        self._waits = [0] * SLOTS

    def load(self, strict: int, turned: int) -> None:
        with open_data("calculation-strict.bin" if strict else "calculation-free.bin") as file:
            file.seek(turned * STAGES // 48 * TABLES_SIZE)
            file.readinto(self._tables)

    def count(self, plan: bytearray) -> None:
        """Get ready for plans with the same ranks still to come as this one."""
        left = self._left = bytearray(KING + 1)
        for slot in range(SLOTS):
            left[SLOT_RANKS[slot]] += not plan[slot]
        self._rows = [
            SLOT_TABLE + (n * (n - 1) // 2 + order) * NEEDS * SHAPES
            for n in left
            for order in range(n)
        ]
        self._keys = [0] * len(self._rows)

    def score(self, plan: bytearray) -> int:
        """Higher is better, and DEAD if the waits form a loop."""
        tables = self._tables
        waits = self._waits
        keys = self._keys
        left = self._left
        ends = plan[NEXT:]
        ladders = [0, 0, 0, 0]
        piles = [0, 0, 0, 0]
        tops = [0, 0, 0, 0]
        total = found = ladder = stalled = 0
        while stalled < PILES:
            slot = ends[ladder]
            wait = ladders[ladder]
            while True:
                card = plan[slot]
                if card:
                    pile = card >> PILE_SHIFT
                    if card != ends[PILES + pile]:
                        break
                    ends[PILES + pile] = card - 1
                    above = piles[pile]
                    more = (above | GUARDS) - wait
                    ahead = more & GUARDS
                    more &= ahead - (ahead >> 5)
                    total += tables[
                        WASTE_TABLE
                        + left[SLOT_RANKS[slot]] * 64
                        + tables[WAIT_BAND + (wait & COUNTS) % 63] * 8
                        + tables[WAIT_BAND + more % 63]
                    ]
                    wait = wait + more | above & BLOCKED
                    if wait and not above:
                        tops[pile] = wait & COUNTS
                        wait |= FIRST_BLOCKED << pile
                    piles[pile] = wait
                else:
                    waits[found] = wait
                    keys[found] = slot
                    found += 1
                    wait += 1 << 6 * ladder
                slot += 1
                stalled = 0
            ends[ladder] = slot
            ladders[ladder] = wait
            stalled += 1
            ladder = ladder + 1 & 3
        if (ends[4] | ends[5] | ends[6] | ends[7]) & DEPTH:
            return DEAD
        takes = [0, 0, 0, 0]
        for index in range(found):
            slot = keys[index]
            wait = waits[index]
            if wait:
                code = 0
                guarded = wait | GUARDS
                for pile in range(PILES):
                    if not wait & FIRST_BLOCKED << pile:
                        more = tops[pile]
                        if more:
                            more = guarded - more
                            ahead = more & GUARDS
                            more &= ahead - (ahead >> 5)
                            if not more:
                                takes[pile] += 1
                        code += tables[DAMAGE_CODE + more % 63]
                key = (wait & COUNTS) % 63 + 1 << 8 | tables[SHAPE + code]
            else:
                key = 0 if plan[slot - 1] == UP else 256
            keys[index] = SLOT_RANKS[slot] << 16 | key
        keys.sort()
        index = 0
        for row in self._rows:
            key = keys[index]
            index += 1
            total += tables[row + tables[key >> 8 & 255] * SHAPES + (key & 255)]
        for pile in range(PILES):
            total += tables[
                PILE_TABLE + tables[tops[pile] % 63] * 12 + tables[TAKES_BAND + takes[pile]]
            ]
        return total
