"""A best-first search for the best table that the known cards can reach.

A line goes on after it uncovers a face-down card, leaving that pile alone. So rival lines are
compared where they end, and the scoring need not foresee the moves that are left.

The trainer compiles this module, score.py and table.py with numba. So their classes hold only
numbers, flat arrays and each other, in fields that `__init__` sets and that have no leading `_`.
"""

from __future__ import annotations

from array import array

from patience.games.hypotenuse.coach.score import BIAS, BIAS_STEP, Scorer
from patience.games.hypotenuse.coach.table import LOOSE, MOST_STEPS, MOVE, SPOT_BIT, THEN_UP, Table
from patience.games.hypotenuse.tableau import CARDS, PILES
from patience.rules import PLACES
from patience.rules.cards import FACE_DOWN, SUIT_SHIFT
from patience.tableau.rules import UP

_NODES = 480
_LONGEST_LINE = 64
_KEYS = 16381  # a prime
_KINDS = 256  # a kind of step is its spot, with THEN_UP as the lowest bit
_KIND_SHIFT = SPOT_BIT - 1

# A rating is `score << NODE_BITS | node`, so that the firmware's fast `max` finds the best node.
NODE_BITS = 10
NODE = (1 << NODE_BITS) - 1
LIFT = 1 << 17  # keeps every score positive
_WON = 2 * LIFT
_NO_STOP = 1 << 15  # marks down a table where neither a deal nor a new card follows
_EARLY_DEAL = 24  # and one where free play would deal with a move left
_HOPE = 60  # the gain expected of a kind of step that is yet to be tried

# Work is in thousands of instructions, fitted to counts on MicroPython.
_VISIT_WORK, _STEP_WORK, _SCORE_WORK, _ROW_WORK, _CARD_WORK = 140, 7, 130, 9, 5
_SURE = 256  # once a line scores this, a better one is not worth a long wait
_SURE_WORK = 35_000


class Search:
    """Call `visit` until it returns False, and then `choose_line`. Node 0 is the start."""

    def __init__(self, table: Table, weights: array[int], work: int) -> None:
        # These go by node. The firmware makes an array from a range in one gap of the heap.
        self.ratings = array("i", range(-_NODES, 0))  # its promise, or once visited minus its score
        self.parents = array("h", range(_NODES))
        self.steps = array("h", range(_NODES))  # from its parent
        self.keys = array("h", range(_NODES))  # a hash of its table
        # A bit for each key, in halves, since long gaps in the heap are few.
        self.met_even, self.met_odd = bytearray(_KEYS // 16 + 1), bytearray(_KEYS // 16 + 1)
        self.ratings[0] = 1 << NODE_BITS
        self.node_count = 1
        self.node = 0  # the one that the table shows
        self.best = 0  # the rating of the best place to stop
        self.gains = array("h", range(_KINDS))  # by kind of step: what it last added to a score
        for kind in range(_KINDS):
            self.gains[kind] = _HOPE
        self.line = array("h", range(_LONGEST_LINE))  # the steps to a node, last first
        self.touched = array("h", range(_LONGEST_LINE))  # a bit for each pile and suit they change
        self.length = 0
        self.table, self.scorer, self.weights, self.work_left = table, Scorer(), weights, work

    def visit(self) -> bool:
        """Score the most promising open node, and add its steps. False once the search is over."""
        rating = max(self.ratings)
        if rating <= 0:
            return False
        node, table = rating & NODE, self.table
        taken = self._go_to(node)
        full = self.node_count + MOST_STEPS > _NODES or self.length == _LONGEST_LINE
        if full or self.work_left < 0:
            # An unfinished line beats one that ends where play cannot stop.
            self.best = max(self.best, rating - (_NO_STOP // 2 << NODE_BITS))
            return False
        self.work_left -= _VISIT_WORK + _STEP_WORK * taken
        table.list_steps()
        up = sum(table.heights)
        if up == CARDS:
            self.best = _WON << NODE_BITS | node
            return False
        score = before = -self.ratings[self.parents[node]]
        if not table.safe:  # or it is not worth scoring
            score = LIFT + self.scorer.score(table, self.weights)
            shown = CARDS - table.unseen_count - up
            self.work_left -= _SCORE_WORK + _ROW_WORK * self.scorer.rows + _CARD_WORK * shown
            if node:
                self.gains[self.steps[node] >> _KIND_SHIFT] = score - before
        worth = self._worth_of_stopping(score)
        self.best = max(self.best, worth << NODE_BITS | node)
        if worth + self.weights[BIAS] * BIAS_STEP > LIFT + _SURE:
            self.work_left = min(self.work_left, _SURE_WORK)
        self.ratings[node] = -score
        for index in range(table.step_count):
            self._add(table.steps[index], score, rating >> NODE_BITS)
        return True

    def _go_to(self, node: int) -> int:
        """Bring the table to a node. Returns the number of steps that this took."""
        is_next = node and self.parents[node] == self.node
        self.node = node
        if is_next:
            self.table.take(self.steps[node])
            self.length += 1
            return 1
        self._trace(node)
        for index in range(self.length - 1, -1, -1):
            self.table.take(self.line[index])
        return self.length

    def _trace(self, node: int) -> None:
        """Put the steps to a node into `line`, and the table at its start."""
        self.table.reset()
        length = 0
        while node:
            self.line[length] = self.steps[node]
            node = self.parents[node]
            length += 1
        self.length = length

    def _worth_of_stopping(self, score: int) -> int:
        table = self.table
        if table.safe:
            return score - _NO_STOP
        if table.turning:
            return score
        if not table.deals_left or table.forward and table.strict:
            return score - _NO_STOP if self.node else 0
        return score - _EARLY_DEAL if table.forward else score

    def _add(self, step: int, score: int, promised: int) -> None:
        """Add a step from the table's node, unless it leads to a table that was met before."""
        kind = (step & ~LOOSE) >> _KIND_SHIFT
        # Tables count as one if the same cards have come into sequence and have gone up.
        key = self.keys[self.node]
        if step & LOOSE:
            key += (_KINDS + kind & ~1) ** 3
        if step & THEN_UP:
            key += (_KINDS + kind) ** 3
        key %= _KEYS
        met, bit = self.met_odd if key & 1 else self.met_even, 1 << (key >> 1 & 7)
        if not met[key >> 4] & bit:
            met[key >> 4] |= bit
            new = self.node_count
            self.node_count += 1
            self.parents[new], self.steps[new], self.keys[new] = self.node, step & ~LOOSE, key
            promise = promised if self.table.safe else score + self.gains[kind]
            self.ratings[new] = promise << NODE_BITS | new

    def choose_line(self) -> bool:
        """Put the best line into `line`, and the table at its end. Returns whether it turns a card.

        That card may change the plan, so all steps but the fewest that turn one are set to 0.
        """
        table, line = self.table, self.line
        self._trace(self.best & NODE)
        fewest = last = 0
        for index in range(self.length - 1, -1, -1):
            step = line[index]
            source, target = divmod(step & MOVE, PLACES)
            self.touched[index] = 1 << source | (0 if target == UP else 1 << target)
            if step & THEN_UP:
                self.touched[index] |= 1 << PILES + (table.cards[step >> SPOT_BIT] >> SUIT_SHIFT)
            table.take(step)
            if table.cards[table.links[source]] > FACE_DOWN:
                needed = self._needed(index, False)
                if not fewest or needed < fewest:
                    fewest, last = needed, index
        if fewest:
            self._needed(last, True)
        return fewest > 0

    def _needed(self, last: int, drop_others: bool) -> int:
        """Count the steps that one depends on, through a shared pile or suit, and itself."""
        count = 0
        touched = self.touched[last]
        for index in range(self.length):
            if index >= last and self.touched[index] & touched:
                touched |= self.touched[index]
                count += 1
            elif drop_others:
                self.line[index] = 0
        return count
