"""Klondike as its searches see it, where playing any stock card within reach is one step.

A table is a position whose waste holds the stock too, in the order of drawing. Its last two bytes
are the size of a draw, and how many cards are drawn. A step has its source in bits 0-3, the pile
that it lands on in 4-7, its count (or its card's place in the stock) in 8-12, and then its card.
"""

from __future__ import annotations

from patience.games.klondike.rules import DRAW, FIRST_FOUNDATION, PILES, RULES, STOCK, WASTE
from patience.rules import NO_MOVE, PLACES
from patience.rules.cards import FACE_DOWN, KING, RANK, RED
from patience.rules.piles import top, transfer
from patience.tableau.drawn import draw_size
from patience.tableau.rules import KING_PARENT, LIKE, PARENT, UP

OWES = 1 << 19  # a run is split or a card comes down, and the next step must make use of that


def table_of(position: bytearray) -> bytearray:
    table = position + b"\0"
    start, middle, end = position[WASTE], position[STOCK], position[FIRST_FOUNDATION]
    cards = position[start:middle] + bytes([card & 63 for card in reversed(position[middle:end])])
    drawn = middle - start
    table[-2] = draw_size(position)
    if table[-2] > 1:
        table[-1] = drawn
    elif drawn:  # all are within reach, so they are only listed soonest first
        cards = cards[drawn - 1 :] + cards[: drawn - 1]
    table[start:end] = cards
    table[STOCK] = end
    return table


def card_in(step: int) -> int:
    return step >> 13 & 63


def up_step(source: int, card: int, count: int = 1) -> int:
    return source | FIRST_FOUNDATION + (card >> 4) << 4 | count << 8 | card << 13


def take(table: bytearray, step: int) -> None:
    """It turns no card up."""
    count = step >> 8 & 31
    if step & 15 == WASTE:
        at, end = table[WASTE] + count, table[STOCK] - 1
        table[at:end] = table[at + 1 : end + 1]
        table[end] = step >> 13 & 63
        if table[-2] > 1:
            table[-1] = count
        count = 1
    transfer(table, step & 15, step >> 4 & 15, count)


def safe_step(table: bytearray, strict: bool = False) -> int:
    """A column's card that no other needs, or 0. If `strict`, nor one that might come back down."""
    ups = (
        table[10] - table[9],
        table[11] - table[10],
        table[12] - table[11],
        table[13] - table[12],
    )
    for source in range(PILES):
        end = table[source + 1]
        card = table[end - 1]
        if card < FACE_DOWN and end > table[source] and ups[card >> 4] == (card & 15) - 1:
            suit = card >> 4
            below = ups[suit]
            needless = ups[suit ^ 2] >= below <= ups[suit ^ 3]
            if below < 2 - strict or needless and (not strict or ups[suit ^ 1] >= below - 1):
                return up_step(source, card)
    return 0


def steps(table: bytearray, last: int = 0, every: bool = False) -> list[int]:
    """Those that cannot be reversed, and those that OWE one. With `every`, none is left out.

    Of two like targets it takes one, since a split can still move the cards to the other.
    """
    if last & OWES and last & 15 < PILES:
        return [up_step(last & 15, top(table, last & 15))]
    found = []
    takers = bytearray(64)  # by the `& LIKE` of its top card, a column plus one
    for column in range(PILES):
        end = table[column + 1]
        if end == table[column]:
            takers[KING_PARENT] = takers[KING_PARENT | RED] = column + 1
        elif table[end - 1] < FACE_DOWN:
            takers[table[end - 1] & LIKE] = column + 1
    # For each suit, the card that goes up next.
    due = [(suit << 4) + table[suit + 10] - table[suit + 9] + 1 for suit in range(4)]
    wanted = []  # the parents that heads and stock cards lack
    for source in range(PILES):
        bottom, end = table[source], table[source + 1]
        at = end - 1
        if at >= bottom and table[at] in due:
            found.append(up_step(source, table[at]))
        while at >= bottom and (card := table[at]) < FACE_DOWN:
            at -= 1
            if target := takers[PARENT[card]]:
                step = source | target - 1 << 4 | end - at - 1 << 8 | card << 13
                if at < bottom:
                    if card & RANK != KING:
                        found.append(step)
                elif every or table[at] >= FACE_DOWN:
                    found.append(step)
                elif table[at] in due:
                    found.append(step | OWES)
            elif at >= bottom and table[at] >= FACE_DOWN:
                wanted.append(PARENT[card])
    start = table[WASTE]
    for at in reach(table):
        card = table[start + at]
        if card in due:
            found.append(up_step(WASTE, card, at))
        if not (target := takers[PARENT[card]]):
            wanted.append(PARENT[card])
        elif card & RANK > 1:
            found.append(WASTE | target - 1 << 4 | at << 8 | card << 13)
    if last & OWES:
        return [step for step in found if not (step ^ last) & 0xF0 and not step & OWES]
    for card in due:
        card -= 1
        if card & RANK > 2 - every and (target := takers[PARENT[card]]):
            step = FIRST_FOUNDATION + (card >> 4) | target - 1 << 4 | 1 << 8 | card << 13
            if every or card & LIKE in wanted:
                found.append(step if every else step | OWES)
    return found


def reach(table: bytearray) -> list[int]:
    """The places of the stock cards that draws alone can bring to the top, soonest first."""
    count, size, drawn = table[STOCK] - table[WASTE], table[-2], table[-1]
    places = list(range((drawn or size) - 1, count - 1, size))
    if count:
        places.append(count - 1)
    if drawn:
        places += range(size - 1, count - 1 if drawn % size and drawn < count else drawn - 1, size)
    return places


def next_move(position: bytearray, step: int) -> int:
    """The move that makes a step or draws towards it; NO_MOVE if its card has gone up already."""
    source, target, card = step & 15, step >> 4 & 15, card_in(step)
    home = FIRST_FOUNDATION + (card >> 4)
    if source != home and top(position, home) >= card:
        return NO_MOVE
    if source == WASTE and top(position, WASTE) != card:
        return DRAW
    return source * PLACES + (target if target < PILES else UP)


def owed(position: bytearray, move: int) -> int:
    """What `steps` needs to know of the move that led to a position."""
    source, target = divmod(move & 255, PLACES)
    if source > STOCK:
        return source | target << 4 | OWES
    if source < PILES > target and (card := top(position, source)) and RULES.home(position, card):
        # The card's twin is covered there, so the move split a run.
        return (source | OWES) * (
            card ^ 16 in list(position[position[target] : position[target + 1]])
        )
    return 0
