"""Asks a game's coach for its next line, and keeps that with the game in play."""

from __future__ import annotations

from patience.games.advice import advise, catch_up
from patience.player.following import extend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.player.play import Play

_MOST_FORCED = 20


def consult(play: Play) -> Iterator[int | None]:
    """Afterwards `play.line` has a step for the position. If it is stopped, nothing has changed.

    It yields what the coach does: the percent done of a long search, or None.
    """
    assert play.game.coach
    coach = play.game.coach(play.memory)
    moves = play.session.moves()
    missed = _forced_since_the_line(play)
    for back, position in enumerate(missed):
        yield from catch_up(coach, position, moves[: back - len(missed)])
    advice = yield from advise(coach, play.position, moves, play.session.undone())
    position = bytearray(play.position)
    line: list[bytes] = []
    extend(line, play, position, (advice.move, advice.reason, advice.marks, advice.undo))
    for step in advice.then:
        extend(line, play, position, step)
        yield None
    play.line = line
    play.line_end = bytes(position)
    play.memory = coach.memory


def _forced_since_the_line(play: Play) -> list[bytearray]:
    """The positions between the last line and now, if each had but one move.

    Those get a hint without the coach. It sees them late, and so carries its plans past them.
    """
    missed: list[bytearray] = []
    position = bytearray(play.line_end)
    while position != play.position:
        moves = play.rules.legal_moves(position)
        if len(moves) != 1 or len(missed) == _MOST_FORCED:
            return []
        missed.append(bytearray(position))
        play.rules.play(position, moves[0])
    return missed
