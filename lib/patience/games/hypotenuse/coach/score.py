"""Scores a table as a sum of trained weights: the log-odds of winning from it.

A *run* is a stretch of face-up cards in sequence, also a covered one. Its *base* is its highest
card and its *end* its lowest. A card's *depth* is the number of runs above its own, and its *wait*
the number of cards that must go up before it. A card builds on a *parent*, and is its *child*.

Most of a hint's time goes here, so the loops use `a if a < b else b` and call no functions.
"""

from __future__ import annotations

from array import array

from patience.games.hypotenuse.coach.table import ZEROS, Table, copy
from patience.games.hypotenuse.tableau import PILES
from patience.rules.cards import FACE_DOWN, KING, RANK, RED, SUIT_SHIFT
from patience.tableau.rules import KING_PARENT, LIKE, PARENT

# How many values each measure takes. A count stops at the last one.
_THREE, _FOUR, _FIVE = 3, 4, 5  # for small counts
_DEPTHS = 4
_DISTANCES = _DEPTHS + 2  # a depth, or out of view, or all copies unseen
_WAITS = 2 * KING
_HEIGHTS = KING + 1
FOOTINGS = 11  # what a pile rests on: 0 to 9 face-down cards, or a king on the floor
RUN_COUNTS = 7
_RESTS = KING + 10  # what a run rests on: a rank, or 0 to 9 face-down cards
_LEADS, _SHARES, _TOTALS = 27, 12, 11

# The weights are blocks, one after another. Each line adds the shape of the block named in it.
CARD = 0
PILE = CARD + _WAITS * _DEPTHS
_FIRST_PILE = PILE + FOOTINGS * RUN_COUNTS
_END = _FIRST_PILE + FOOTINGS * _THREE
_TOP = _END + KING * _THREE * _FIVE
REST = _TOP + _FIVE * _THREE
ESCAPE = REST + KING * _RESTS
_RIVALS = ESCAPE + (_DISTANCES + 1) * _FOUR * _THREE * _THREE
_WAIT = _RIVALS + _THREE * _FOUR * _FIVE
_BLOCK = _WAIT + _WAITS * _FOUR
_COVER = _BLOCK + _HEIGHTS * _FOUR
_SUIT = _COVER + KING * _DEPTHS * _THREE
_WANTED = _SUIT + _HEIGHTS * _HEIGHTS
_BALANCE = _WANTED + _THREE * _DISTANCES * _DISTANCES * _THREE
_GAPS = _BALANCE + _LEADS
_CHANCES = _GAPS + _FIVE * _FOUR * _FIVE
_TOTAL = _CHANCES + _FOUR * _SHARES
_CHOICE = _TOTAL + 13 * _TOTALS + 1  # 0 to 45 face-down cards in fours, and one spare weight
BIAS = _CHOICE + 2 * _FIVE
WEIGHTS = BIAS + 1

STAGES = 6  # the file has a set of weights for each number of deals left
SCALE = 128  # a score plus BIAS_STEP times the bias is this times the log-odds of a win
BIAS_STEP = 16

_OUT_OF_VIEW = bytes((_DEPTHS,)) * FACE_DOWN  # as the depth of every card
_MOST_ROWS = 67 + PILES  # a run for each card that is dealt face up, and for each king


class Scorer:
    """Walks the piles once and takes notes, from which it scores the rest."""

    def __init__(self) -> None:
        self.card_depths = bytearray(FACE_DOWN)  # by card: the least depth of such a card
        self.end_depths = bytearray(FACE_DOWN)  # by `card & LIKE`: the least depth of such an end
        self.end_counts = bytearray(FACE_DOWN)  # likewise: how many such ends there are
        self.children = bytearray(FACE_DOWN)  # likewise: how many bases need such a parent
        # A row for each run of a pile from the top, then one whose base is what the pile rests on.
        self.ends, self.depths = bytearray(_MOST_ROWS), bytearray(_MOST_ROWS)
        self.bases, self.waits = bytearray(_MOST_ROWS), bytearray(_MOST_ROWS)
        self.rows = 0

    def score(self, table: Table, weights: array[int]) -> int:
        """The table must have listed its steps."""
        copy(self.card_depths, _OUT_OF_VIEW)
        copy(self.end_depths, _OUT_OF_VIEW)
        copy(self.end_counts, ZEROS)
        copy(self.children, ZEROS)
        return (
            self._piles(table, weights) + self._runs(table, weights) + self._whole(table, weights)
        )

    def _piles(self, table: Table, weights: array[int]) -> int:
        links, heights, cards = table.links, table.heights, table.cards
        card_depths, end_depths = self.card_depths, self.end_depths
        total = row = 0
        for pile in range(PILES):
            spot = links[pile]
            card = cards[spot]
            runs = base = 0
            while card < FACE_DOWN:
                self.ends[row] = like = card & LIKE
                self.depths[row] = depth = runs if runs < _DEPTHS else _DEPTHS - 1
                if not runs:
                    repeated = end_depths[like] == 0
                    total += weights[_TOP + table.unseen_children[like] * _THREE + repeated]
                if depth < end_depths[like]:
                    end_depths[like] = depth
                self.end_counts[like] += 1
                while card & LIKE == like:
                    if depth < card_depths[card]:
                        card_depths[card] = depth
                    higher = (card >> SUIT_SHIFT) * 2
                    wait = (card & RANK) - 1 - heights[higher]
                    if wait < 0:  # its twin is up, so it waits for the lower foundation
                        wait += KING + heights[higher] - heights[higher + 1]
                    total += weights[CARD + wait * _DEPTHS + depth]
                    base = card
                    like = PARENT[card]
                    spot = links[spot]
                    card = cards[spot]
                self.bases[row], self.waits[row] = base, wait
                self.children[like] += 1
                row += 1
                runs += 1
            self.bases[row] = card
            row += 1
            footing = card - FACE_DOWN
            if not footing and base & RANK == KING:
                footing = FOOTINGS - 1
                self.children[PARENT[base]] -= 1
            runs = runs if runs < RUN_COUNTS else RUN_COUNTS - 1
            total += weights[PILE + footing * RUN_COUNTS + runs]
            if not pile:  # the last deal leaves this one out
                total += weights[_FIRST_PILE + footing * _THREE + min(runs, 2)]
        self.rows = row
        return total

    def _runs(self, table: Table, weights: array[int]) -> int:
        """What could come onto each run, where it could go, and what it covers."""
        total = rest = lowest = hidden = 0
        for row in range(self.rows - 1, -1, -1):  # so each pile from the bottom up
            base = self.bases[row]
            if base >= FACE_DOWN:
                rest = KING + base - FACE_DOWN
                hidden = (base > FACE_DOWN) + (base > FACE_DOWN + 3)  # none, a few or many
                lowest = KING
                continue
            end, depth = self.ends[row], self.depths[row]
            near = depth if depth < 2 else 2
            children = table.unseen_children[end] + self.children[end]
            end_rank, rank = (end & RANK) - 1, (base & RANK) - 1  # from 0
            total += weights[_END + (end_rank * _THREE + near) * _FIVE + children]
            if rank < KING - 1 or rest != KING:  # a king on the floor need never move
                parent = PARENT[base]
                unseen, in_view = table.unseen_like[parent], self.end_counts[parent]
                parents = unseen + in_view if unseen + in_view < 3 else 3
                if rank < KING - 1:
                    rivals = self.children[parent] - 1
                    rivalry = (rivals if rivals < 2 else 2) * _FOUR
                    rivalry += in_view if in_view < 3 else 3
                    total += weights[_RIVALS + rivalry * _FIVE + unseen]
                    way = self.end_depths[parent] * _FOUR + (unseen if unseen < 3 else 3)
                    total += weights[ESCAPE + (way * _THREE + near) * _THREE + hidden]
                    total += weights[_WAIT + self.waits[row] * _FOUR + parents]
                total += weights[REST + rank * _RESTS + rest]
                total += weights[_COVER + (rank * _DEPTHS + depth) * _THREE + hidden]
                if rank >= lowest:
                    total += weights[_BLOCK + (rank - lowest) * _FOUR + parents]
            rest = end_rank
            if end_rank < lowest:
                lowest = end_rank
        return total

    def _whole(self, table: Table, weights: array[int]) -> int:
        """The foundations, the gaps, the unseen cards that could move, and what is left to do."""
        unseen, unseen_children = table.unseen, table.unseen_children
        up = sum(table.heights)
        total = lead = useful = gaps = turning = 0
        for suit in range(4):
            high, low = table.heights[suit * 2], table.heights[suit * 2 + 1]
            total += weights[_SUIT + high * _HEIGHTS + low]
            lead += high + low if suit < 2 else -high - low  # of black over red
            for which in range(2 if low < high else 1):
                height = low if which else high
                if height < KING:
                    card = suit << SUIT_SHIFT | height + 1
                    useful += unseen[card]
                    first = self.card_depths[card] + unseen[card] // 2
                    second = self.card_depths[card + 1] + unseen[card + 1] // 2
                    ahead = (height * 8 > up - 8) + (height * 8 > up + 8)  # of the average
                    kind = which + (low < high)  # both foundations, the higher or the lower
                    wanted = (kind * _DISTANCES + first) * _DISTANCES + second
                    total += weights[_WANTED + wanted * _THREE + ahead]
        total += weights[_BALANCE + min(abs(lead), _LEADS - 1)]
        for pile in range(PILES):
            card = table.cards[table.links[pile]]
            if card > FACE_DOWN:
                turning += 1
            elif card == FACE_DOWN:
                gaps += 1
            elif not self.end_depths[card & LIKE]:
                self.end_depths[card & LIKE] = _DEPTHS  # so that like cards count once
                useful += unseen_children[card & LIKE]
        kings = unseen_children[KING_PARENT] + unseen_children[KING_PARENT | RED]
        waiting = min(self.children[KING_PARENT] + self.children[KING_PARENT | RED], 3)
        total += weights[_GAPS + (min(gaps, 4) * _FOUR + waiting) * _FIVE + min(kings, 4)]
        total += weights[_CHOICE + table.turning * _FIVE + min(table.step_count, 4)]
        share = (useful + kings if gaps else useful) * 14 // (table.unseen_count + 1)
        total += weights[_CHANCES + min(turning, 3) * _SHARES + min(share, _SHARES - 1)]
        hidden = table.unseen_count - turning - max(table.deals_left * PILES - 1, 0)
        runs = min((self.rows - PILES) // 3, _TOTALS - 1)
        return total + weights[_TOTAL + (hidden + 3) // 4 * _TOTALS + runs]
