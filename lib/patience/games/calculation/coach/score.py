"""Scores a plan for Calculation by adding up trained weights, which these measures choose.

wait     how many cards of the stock must go up before a slot or a waste card can
delay    how much the cards on top of a waste card add to its wait
band     a wait or a delay, coarsened
blocker  a pile's top card, not counting those that wait for nothing
damage   how much an open slot's card, put on a pile, would add to the blocker's wait, coarsened
shape    the damages at the four piles, least first
"""

from __future__ import annotations

from array import array

from patience.files import open_data
from patience.games.calculation.coach.plan import (
    DEPTH,
    LADDERS,
    NEXT,
    PILE_SHIFT,
    SLOT_RANKS,
    SLOTS,
    TOPS,
    UP,
    open_ranks,
)
from patience.games.calculation.rules import CARDS, PILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

DEAD = -100_000
SCALE = 48  # of a score, for each unit of the log odds of a win

# Scoring is most of a hint's time, so a wait is one small int. It has a count for each ladder,
# and above those a bit for each pile whose blocker must go first. Of two waits:
#   (a & COUNTS) % SUM     adds up a's counts, since 64 % 63 is 1
#   (a | GUARDS) - b       subtracts all counts at once, and a guard survives where a's is no less
COUNT_BITS = 6
SUM = (1 << COUNT_BITS) - 1
BLOCKER = 1 << COUNT_BITS * LADDERS  # pile 0's
BLOCKERS = (BLOCKER << PILES) - BLOCKER
COUNTS = BLOCKER - 1
GUARD = COUNT_BITS - 1  # the top bit of a count
GUARDS = COUNTS // SUM << GUARD

STOCK_CARDS = CARDS - LADDERS
STAGES = 6  # equal parts of the stock, each with its own look-ups and weights in the file
BANDS = 8
DAMAGES = 5
SHAPES = DAMAGES * (DAMAGES + 1) * (DAMAGES + 2) * (DAMAGES + 3) // 24
COPIES = 4  # of a rank
LAST_CODE = 55  # each damage has a code, such that the sum of any four tells their shape

# Where each look-up starts. They are not trained.
CODE_OF = 0  # [cards added to a wait]
BAND_OF = CODE_OF + STOCK_CARDS + 1  # [cards]
SHAPE_OF = BAND_OF + STOCK_CARDS + 1  # [sum of codes]
LEAST_DAMAGE_OF = SHAPE_OF + PILES * LAST_CODE + 1  # [shape]
LOOKUPS_SIZE = LEAST_DAMAGE_OF + SHAPES

# Where each kind of weight starts. They are signed bytes.
RUNG_WEIGHTS = 0  # of an open slot that waits: [slot][least damage]
WASTE_WEIGHTS = RUNG_WEIGHTS + SLOTS * DAMAGES  # of a waste card: [copies to come][wait][delay]
DELAY_WEIGHTS = WASTE_WEIGHTS + COPIES * BANDS * BANDS  # of a waste card: [slot][delay]
PILE_WEIGHTS = DELAY_WEIGHTS + SLOTS * BANDS  # of a pile: [its blocker's wait]
OPEN_WEIGHTS = PILE_WEIGHTS + BANDS  # of an open slot: [row][column]
# A rank with n open slots has n rows, for the slots in the order of their columns.
ROWS = COPIES * (COPIES + 1) // 2
# A slot that waits for nothing is next, or behind due cards. Any other has the column
# [band of its wait plus one][shape], and that band is 2 at least.
IS_NEXT, BEHIND_DUE, WAITING = range(3)
BANDED = WAITING - 2 * SHAPES  # where band 0 would start
COLUMNS = BANDED + BANDS * SHAPES
WEIGHTS_SIZE = OPEN_WEIGHTS + ROWS * COLUMNS


def rows_for(to_come: Iterable[int]) -> list[int]:
    """The row of each open slot, given how many each rank has."""
    return [n * (n - 1) // 2 + order for n in to_come for order in range(n)]


class Scorer:
    def __init__(self, strict: int, turned: int, remembered: int = 0) -> None:
        self._remembered = remembered  # how many scores, at about 100 bytes each
        self._path = "games/calculation/data/" + ("strict.bin" if strict else "free.bin")
        # In pieces, which fit a broken-up heap.
        self.lookups = array("b", bytes(LOOKUPS_SIZE))
        self.weights = array("b", bytes(OPEN_WEIGHTS))
        self.open_weights = [array("b", bytes(COLUMNS)) for _ in range(ROWS)]
        self._stage = -1
        self.turn_to(turned)

    def turn_to(self, turned: int) -> None:
        """Read the weights for the card that has `turned` others before it."""
        stage = turned * STAGES // STOCK_CARDS
        if stage != self._stage:
            self._stage = stage
            self._scores: dict[bytes, int] = {}
            self._scored: list[bytes] = []  # their plans, oldest first
            with open_data(self._path) as file:
                file.seek(stage * (LOOKUPS_SIZE + WEIGHTS_SIZE))
                for part in [self.lookups, self.weights] + self.open_weights:
                    file.readinto(part)

    def prepare(self, plan: bytearray) -> None:
        """Get ready for plans with the same ranks to come as this one."""
        self.to_come = open_ranks(plan)
        self.rows = bytes(rows_for(self.to_come))
        # Room for `score` to note something of each open slot.
        self.keys = [0] * len(self.rows)
        self.waits = [0] * len(self.rows)

    def recall(self, plan: bytearray) -> int:
        """Like `score`, but quick for a recent plan. Swaps come back to many."""
        key = bytes(plan)
        score = self._scores.get(key, DEAD)
        if score == DEAD:
            score = self.score(plan)
            if score != DEAD:  # which is found out too early to be worth a place
                self._scores[key] = score
                self._scored.append(key)
                if len(self._scored) > self._remembered:
                    del self._scores[self._scored.pop(0)]
        return score

    def score(self, plan: bytearray) -> int:
        """Higher is better, and DEAD if the waits form a loop.

        The trainer compiles this with numba, and learns from each weight that it reads.
        """
        lookups, weights, to_come = self.lookups, self.weights, self.to_come
        waits, keys, ranks = self.waits, self.keys, SLOT_RANKS
        # Play the plan out, taking each ladder in turn as far as it goes, to find every wait.
        nexts, tops = bytearray(plan[NEXT:TOPS]), bytearray(plan[TOPS:])
        ladder_waits, pile_waits = [0, 0, 0, 0], [0, 0, 0, 0]
        blockers = []  # each one's counts, and its own bit
        total = found = ladder = stalled = 0
        while stalled < LADDERS:
            slot = nexts[ladder]
            wait = ladder_waits[ladder]
            one_card = 1 << COUNT_BITS * ladder
            while True:
                card = plan[slot]
                if card:
                    pile = card >> PILE_SHIFT
                    if card != tops[pile]:
                        break
                    tops[pile] = card - 1
                    above = pile_waits[pile]
                    # In each count, by how much the card above waits longer, if it does.
                    more = (above | GUARDS) - wait
                    guards = more & GUARDS
                    more &= guards - (guards >> GUARD)
                    delay = lookups[BAND_OF + more % SUM]
                    row = to_come[ranks[slot]] * BANDS + lookups[BAND_OF + (wait & COUNTS) % SUM]
                    total += weights[WASTE_WEIGHTS + row * BANDS + delay]
                    total += weights[DELAY_WEIGHTS + slot * BANDS + delay]
                    wait = wait + more | above & BLOCKERS
                    if wait and not above:
                        blockers.append(wait & COUNTS | BLOCKER << pile)
                        wait |= BLOCKER << pile
                    pile_waits[pile] = wait
                else:
                    waits[found] = wait
                    keys[found] = slot
                    found += 1
                    wait += one_card
                slot += 1
                stalled = 0
            nexts[ladder] = slot
            ladder_waits[ladder] = wait
            stalled += 1
            ladder = (ladder + 1) % LADDERS
        if (tops[0] | tops[1] | tops[2] | tops[3]) & DEPTH:
            return DEAD
        unblocked = PILES - len(blockers)
        for _ in range(unblocked):
            total += weights[PILE_WEIGHTS]
        for blocker in blockers:
            total += weights[PILE_WEIGHTS + lookups[BAND_OF + (blocker & COUNTS) % SUM]]
        # Then ask, for each open slot, where its card could wait.
        found = 0
        for wait in waits:
            slot = keys[found]
            if wait:
                code = unblocked  # no damage has the code 1, and a loop has 0
                needed = wait & BLOCKERS
                guarded = wait | GUARDS
                for blocker in blockers:
                    if not blocker & needed:
                        more = guarded - blocker
                        guards = more & GUARDS
                        code += lookups[CODE_OF + (more & guards - (guards >> GUARD)) % SUM]
                shape = lookups[SHAPE_OF + code]
                total += weights[RUNG_WEIGHTS + slot * DAMAGES + lookups[LEAST_DAMAGE_OF + shape]]
                column = BANDED + lookups[BAND_OF + 1 + (wait & COUNTS) % SUM] * SHAPES + shape
            else:
                column = IS_NEXT if plan[slot - 1] == UP else BEHIND_DUE
            keys[found] = ranks[slot] * COLUMNS + column
            found += 1
        keys.sort()  # by rank, as the rows are, and then with the soonest needed first
        found = 0
        open_weights = self.open_weights
        for row in self.rows:
            total += open_weights[row][keys[found] % COLUMNS]
            found += 1
        return total
