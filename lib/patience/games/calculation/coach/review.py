"""Finds the move that lost a game of Calculation: the last one before which a win is found."""

from __future__ import annotations

from patience.games.advice import Review
from patience.games.calculation import rules
from patience.games.calculation.coach.blame import blame
from patience.games.calculation.coach.past import moves_to_undo, rewind
from patience.games.calculation.coach.plan import due_moves
from patience.games.calculation.coach.proof import Prover
from patience.games.calculation.rules import STOCK
from patience.rules import LOST, WON
from patience.rules.piles import pile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

_PROOF_STEPS = 600
_WIDTH = 2
_WIDER = 4
_LONG = 26  # cards to come, beyond which a beam is half as wide
_FURTHER = 3  # moves
# Work is counted in yields, which repeat on every machine.
_USUAL = 2000
_CAREFUL = 1500  # until then no move is skipped
_LAST_TRY = 4200  # after this, a win that is found is good enough
_STRIDE = 5  # one in so many is passed on


def review(start: bytearray, moves: bytes) -> Generator[int, None, Review]:
    work = [0]
    steps = _review(start, moves, work)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            found: Review = end.value
            return found
        work[0] += 1
        if not work[0] % _STRIDE:
            yield 100 * work[0] // (work[0] + _USUAL // 2)  # the end cannot be foreseen


def _review(start: bytearray, moves: bytes, work: list[int]) -> Generator[None, None, Review]:
    end = bytearray(start)
    for move in moves:
        rules.play(end, move)
        yield None
    if rules.status(end) == WON:
        return Review([], None, "You won: no move lost this game")
    if rules.status(end) != LOST:
        return Review([], None, "This game is not over yet")
    undo, proved = yield from moves_to_undo(Prover(_PROOF_STEPS), end, moves)
    lost_by = len(moves) + 1 - proved
    made, win = yield from _last_win(end, moves, undo, work)
    if not win:
        return Review([], None, f"No win was found. The game was lost by move {lost_by}")

    before = yield from rewind(end, moves, len(moves) - made)
    return Review([blame(before, made + 1, moves[made], win)], win)


def _last_win(
    end: bytearray, moves: bytes, undo: int, work: list[int]
) -> Generator[None, None, tuple[int, bytes]]:
    """How many of the moves can stay, and a win from there that starts with another move."""
    hopeless = failed = len(moves) - undo + 1  # the fewest moves after which no win was found
    made = -1
    win = b""
    step = 1
    while failed - made > 1 and not (win and work[0] > _LAST_TRY):
        # Step back until there is a win, and then bisect any moves that were skipped.
        count = (made + failed) // 2 if win else max(0, failed - step)
        found = yield from _win_after(end, moves, count, _WIDTH)
        if found:
            made, win = found
        else:
            failed = count
            if work[0] > _CAREFUL:
                step *= 2
    if not win:
        made, win = (yield from _win_after(end, moves, 0, _WIDER)) or (made, win)
    # A narrow beam misses wins, and so may blame too early a move. Ask a wider one.
    while win and made + _FURTHER < hopeless and work[0] < _LAST_TRY:
        found = yield from _win_after(end, moves, made + _FURTHER, _WIDER)
        if not found:
            break
        made, win = found
    return made, win


def _win_after(
    end: bytearray, moves: bytes, made: int, width: int
) -> Generator[None, None, tuple[int, bytes] | None]:
    """A win after `made` moves. Any that it shares with the game are counted as made too."""
    from patience.games.calculation.coach.beam import find_line

    position = yield from rewind(end, moves, len(moves) - made)
    cards = bytes(reversed(pile(position, STOCK)))
    option = yield from find_line(position, cards, width if len(cards) <= _LONG else width // 2)
    if not option:
        return None
    win = option.moves + bytes(due_moves(option.plan))
    while win[0] == moves[made]:
        made, win = made + 1, win[1:]
    return made, win
