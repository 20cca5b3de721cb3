"""Plays Hypotenuse at native speed, with the board's own search and scoring."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from patience.games.hypotenuse.coach.table import Table
from patience.games.hypotenuse.rules import RULES
from patience.games.hypotenuse.tableau import FIRST_FOUNDATION, PILES, STOCK
from patience.rules.cards import FACE_DOWN
from patience_tools.games.hypotenuse.training import native
from patience_tools.games.hypotenuse.training.native import Numbers

_MOST_PLANS = 50  # one for each card turned up and each deal
_MOST_TERMS = 600  # of one table


class Played(NamedTuple):
    up: int  # the cards sent up by the end
    stages: Numbers  # by plan: the deals left
    terms: Numbers  # the weights that make up the score of the table that each plan aimed at
    starts: Numbers  # by plan, and one more: where its terms start


def play(deal: int, strict: bool, weights: Numbers, work: int) -> Played:
    """`weights` has a row of int32 for each stage."""
    return play_from(
        np.array(RULES.lay_out(RULES.deal_cards(deal), strict), np.int32), weights, work
    )


@njit
def play_from(start: Numbers, weights: Numbers, work: int) -> Played:
    recorder: Any = native.Recorder(np.empty(_MOST_PLANS * _MOST_TERMS, np.int16), np.array([0]))
    stages, starts = [], [0]
    position = start
    while True:
        table = native.Table(position)
        dealing = False
        if table.safe:
            table.take(table.steps[0])
        elif table.step_count or table.deals_left:
            search = native.Search(table, weights[table.deals_left], work)
            while search.visit():
                pass
            turns = search.choose_line()
            dealing = not search.length
            assert table.deals_left or not dealing, "the search found no move"
            if turns or dealing:
                table.list_steps()
                search.scorer.score(table, recorder)
                stages.append(table.deals_left)
                starts.append(recorder.used[0])
            table.reset()
            for step in search.line[: search.length][::-1]:
                if step:
                    table.take(step)
        else:
            terms = recorder.terms[: starts[-1]].copy()
            return Played(sum(table.heights), np.array(stages), terms, np.array(starts))
        position = _position(table, start, dealing)


@njit
def _position(table: Table, start: Numbers, dealing: bool) -> Numbers:
    """What a table has come to. Unseen cards never move, so `start` tells those that now show."""
    position = start.copy()
    stock = max(table.deals_left * PILES - 1, 0)
    for pile in range(PILES):
        spots = [table.links[pile]]
        while spots[-1]:
            spots.append(table.links[spots[-1]])
        end = position[pile]
        for row, spot in enumerate(spots[-2::-1]):
            position[end] = table.cards[spot]
            if row == len(spots) - 2 and position[end] > FACE_DOWN:
                position[end] = start[start[pile] + row] ^ FACE_DOWN
            end += 1
        if dealing and stock >= PILES - pile:
            position[end] = start[start[STOCK] + stock - (PILES - pile)] ^ FACE_DOWN
            end += 1
        position[pile + 1] = end
    position[FIRST_FOUNDATION] = position[STOCK] + (max(stock - PILES, 0) if dealing else stock)
    for index, height in enumerate(table.heights):  # a table reads only the heights of these
        position[FIRST_FOUNDATION + index + 1] = position[FIRST_FOUNDATION + index] + height
    return position
