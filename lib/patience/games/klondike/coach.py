"""Klondike's coach: it looks through the stock, searches, and plays up to the next new card."""

from __future__ import annotations

from patience.games.advice import Advice
from patience.games.klondike.rules import DRAW, FIRST_FOUNDATION, RULES, STOCK, WASTE
from patience.games.naming import marked
from patience.rules import NO_MOVE
from patience.rules.cards import FACE_DOWN
from patience.rules.piles import pile
from patience.tableau.drawn import draw_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from patience.games.advice import Step

_SAFE = "No card needs it down here"


class Coach:
    memory = None

    def choose(self, seen: bytearray, moves: Sequence[int]) -> Generator[None, None, None]:
        yield from ()

    def think(self, seen: bytearray, moves: Sequence[int]) -> Generator[int | None, None, Advice]:
        if (move := RULES.safe_move(seen)) != NO_MOVE:
            return Advice([(move, _SAFE, (), 0)])
        if unseen := sum(card == FACE_DOWN for card in pile(seen, STOCK)):
            # In a draw of one, the very next card may go up by itself.
            draws = (unseen + 2) // 3 if draw_size(seen) > 1 else 1
            return Advice([(DRAW, "See the whole stock first", (), 0)] * draws)
        if ending := RULES.finish(seen):
            made = {move: (move, "Every card can now go up", (), 0) for move in set(ending)}
            return Advice([made[move] for move in ending])
        from patience.games.klondike.search import best_line
        from patience.games.klondike.steps import table_of

        table = table_of(seen)
        plan = yield from best_line(table, _first_steps(seen, table, moves))
        line = yield from _spell_out(bytearray(seen), plan)
        return Advice(line or [(NO_MOVE, "No useful move was found", (), 0)])


def _first_steps(seen: bytearray, table: bytearray, moves: Sequence[int]) -> list[int]:
    """A coach that plans afresh at every move must not go in circles.

    So it makes use of a split or a card brought down, and after two rounds of the stock it draws
    only for the nearest card. All its other steps are for good.
    """
    from patience.games.klondike.steps import owed, steps

    draws = 0
    while draws < len(moves) and moves[-1 - draws] == DRAW:
        draws += 1
    last = owed(seen, moves[-1 - draws]) if draws < len(moves) else 0
    firsts = steps(table, last) or steps(table)
    if draws > 2 * ((seen[FIRST_FOUNDATION] - seen[WASTE]) // draw_size(seen) + 2):
        nearest = [step >> 13 for step in firsts if step & 15 == WASTE][:1]
        return [step for step in firsts if step & 15 != WASTE or step >> 13 in nearest]
    return firsts


def _spell_out(position: bytearray, plan: list[int]) -> Generator[None, None, list[Step]]:
    """The plan's moves, with the draws and safe moves between them, until a card turns up."""
    from patience.games.klondike.reasons import reason
    from patience.games.klondike.steps import card_in, next_move
    from patience.tableau.rules import TURNED

    line: list[Step] = []
    for index, step in enumerate(plan):
        while (move := next_move(position, step)) != NO_MOVE:
            if (safe := RULES.safe_move(position)) != NO_MOVE:
                line.append((safe, _SAFE, (), 0))
            elif move != DRAW:
                words, marks = reason(position, step, plan[index + 1 :])
                line.append((move, words, marks, 0))
            else:
                words, marks = marked(position, "Draw to reach the %s", card_in(step))
                draw = (DRAW, words, marks, 0)
                line.append(line[-1] if line and line[-1] == draw else draw)  # to save memory
            made = line[-1][0]
            if RULES.play(position, made) & TURNED:
                return line
            if not len(line) % 4:
                yield None
            if made == move != DRAW:
                break
    return line
