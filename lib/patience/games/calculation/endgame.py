"""Finds how to clear Calculation's waste piles once the stock is used up."""

from patience.games.calculation.rules import FOUNDATIONS, PILES, ladder_rank
from patience.rules import PLACES
from patience.rules.cards import KING, RANK

# The search runs after each move, so it must fit a frame. A win that takes more steps to find
# is found a few moves later, when fewer choices remain.
_STEPS = 110
_RUNGS = KING + 1
# The rank of every rung, ladder after ladder, with a 0 to end each.
_RANKS = bytes(
    ladder_rank(ladder, rung) if rung < KING else 0
    for ladder in range(PILES)
    for rung in range(_RUNGS)
)


def clear_waste(position: bytearray) -> list[int]:
    """Moves that win, or none if a short search finds no win.

    A card that fits a rung either takes it now or never does, because waiting gains nothing.
    So backing up means barring that pair, and no order of the same moves is tried twice.
    """
    ends = position[1 : PILES + 1]  # each pile's offset just past its top card
    rungs = bytearray(
        (place - PILES) * _RUNGS + position[place + 1] - position[place] for place in FOUNDATIONS
    )
    wants = [_RANKS[rung] for rung in rungs]
    left = position[PILES] - position[0]
    moves: list[int] = []
    barred: list[int] = []  # card offset << 8 | rung
    marks: list[int] = []  # for each move, how many pairs were barred before it
    for _ in range(_STEPS):
        if len(moves) == left:
            return moves
        move = _fitting(position, ends, rungs, wants, barred)
        step = 1
        if move >= 0:
            moves.append(move)
            marks.append(len(barred))
        elif moves:
            move = moves.pop()
            step = -1
        else:
            break
        source = move // PLACES
        ladder = move % PLACES - PILES
        ends[source] -= step
        rungs[ladder] += step
        wants[ladder] = _RANKS[rungs[ladder]]
        if step < 0:
            del barred[marks.pop() :]
            barred.append(ends[source] << 8 | rungs[ladder])
    return []


def _fitting(
    position: bytearray, ends: bytearray, rungs: bytearray, wants: list[int], barred: list[int]
) -> int:
    for source in range(PILES):
        end = ends[source]
        rank = position[end - 1] & RANK
        if rank in wants and end > position[source]:
            for ladder in range(PILES):
                if wants[ladder] == rank and end << 8 | rungs[ladder] not in barred:
                    return source * PLACES + PILES + ladder
    return -1
