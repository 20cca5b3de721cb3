"""Scores a Hypotenuse table as a sum of trained weights: the log-odds of winning from it."""

from __future__ import annotations

from patience.games.hypotenuse.coach.piles import score_piles
from patience.games.hypotenuse.coach.runs import score_runs
from patience.games.hypotenuse.coach.steps import STEP_COUNT
from patience.games.hypotenuse.coach.table import UNSEEN, UNSEEN_LIKE
from patience.games.hypotenuse.coach.terms import (
    BALANCE,
    BASES,
    CHANCES,
    GAPS,
    HEIGHTS,
    LEFT,
    NEAREST,
    NOWHERE,
    OPEN,
    RUNS,
    SHOWN,
    TOTALS,
    WANTED,
)
from patience.games.hypotenuse.rules import CARDS
from patience.games.hypotenuse.tableau import FIRST_FOUNDATION, LIKE, PILES, STOCK
from patience.rules.cards import FACE_DOWN, KING, RED, SUIT_SHIFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array


def score(
    table: bytearray, cards: bytearray, notes: bytearray, weights: array[int], found: int
) -> int:
    """`found` is from list_steps. `notes` must be blank: NOWHERE before ENDS, and then zeros."""
    total = score_piles(table, cards, notes, weights) + score_runs(cards, notes, weights)
    lead = up = useful = empty = turning = 0
    for place in range(FIRST_FOUNDATION, FIRST_FOUNDATION + 8):
        up += table[place]
    for suit in range(4):
        high = table[FIRST_FOUNDATION + suit * 2]
        low = table[FIRST_FOUNDATION + suit * 2 + 1]
        total += weights[HEIGHTS + high * 14 + low]
        lead += high + low if suit < 2 else -high - low
        for which in range(2 if low < high else 1):
            height = low if which else high
            if height < KING:
                card = suit << SUIT_SHIFT | height + 1
                useful += cards[UNSEEN + card]
                first = notes[NEAREST + card] + (cards[UNSEEN + card] >> 1)
                second = notes[NEAREST + card + 1] + (cards[UNSEEN + card + 1] >> 1)
                ahead = (height * 8 > up - 8) + (height * 8 > up + 8)
                kind = which + (low < high)
                total += weights[WANTED + kind * 108 + first * 18 + second * 3 + ahead]
    total += weights[BALANCE + min(abs(lead), 26)]
    for pile in range(PILES):
        card = cards[table[pile]]
        if card > FACE_DOWN:
            turning += 1
        elif card == FACE_DOWN:
            empty += 1
        elif not notes[OPEN + (card & LIKE)]:
            notes[OPEN + (card & LIKE)] = NOWHERE  # so that like cards count once
            useful += cards[UNSEEN_LIKE + ((card & LIKE) ^ RED) - 1]
    kings = cards[UNSEEN_LIKE + KING] + cards[UNSEEN_LIKE + (RED | KING)]
    waiting = min(notes[BASES + KING] + notes[BASES + (RED | KING)], 3)
    total += weights[GAPS + min(empty, 4) * 20 + waiting * 5 + min(kings, 4)]
    total += weights[LEFT + (turning > 0) * 5 + min(found & STEP_COUNT, 4)]
    if empty:
        useful += kings
    unseen = cards[UNSEEN]
    notes[SHOWN] = CARDS - unseen - up
    total += weights[CHANCES + min(turning, 3) * 12 + min(useful * 14 // (unseen + 1), 11)]
    hidden = unseen - turning - max(table[STOCK] * PILES - 1, 0)
    runs = notes[RUNS] - PILES
    return total + weights[TOTALS + (hidden + 3) // 4 * 11 + min(runs // 3, 10)]
