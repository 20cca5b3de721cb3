"""What a coach is shown, and what it answers."""

from __future__ import annotations

from patience.rules.piles import seen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Sequence
    from typing import Protocol, TypeVar

    from patience.rules.interface import Rules

    Result = TypeVar("Result")
    # What a reason means: each is a pile, and a place in it from the bottom, filled or not yet.
    Marks = Sequence[tuple[int, int]]
    # A move, its reason and marks, and if the game is hopeless how many moves ago it was not.
    Step = tuple[int, str, Marks, int]

    class Coach(Protocol):
        @property
        def memory(self) -> object:
            """Plain data, which a new coach can be given to carry on with."""

        def think(
            self, seen: bytearray, moves: Sequence[int]
        ) -> Generator[int | None, None, Advice]:
            """Yields often, so that a press can stop it. `moves` are those that led here.

            A long search yields the percent done. It need not be asked again until its line has
            been played. If it finds nothing, its move is NO_MOVE, and its reason says so.
            """

        def choose(self, seen: bytearray, moves: Sequence[int]) -> Generator[None, None, object]:
            """Only the choice of a line, which is all that later choices build on."""

    class RecallingCoach(Coach, Protocol):
        """A coach that can use the cards that the player saw before an undo."""

        rules: Rules

        def redo(self, seen: bytearray, undone: Sequence[int]) -> Generator[None, None, None]:
            """Shown, before it thinks, the position that the `undone` moves led to."""


class Advice:
    """The first step of a coach's `line`, and the rest. It ends where the coach must think."""

    def __init__(self, line: Iterable[Step]) -> None:
        self.then = iter(line)
        self.move, self.reason, self.marks, self.undo = next(self.then)


class Mistake:
    """Move `number` of a game, counted from 1, and a `better` one.

    `fault` says what the move did, and `gain` is a clause on the better one. Each has marks on the
    cards that it names, as they lay just before.
    """

    def __init__(
        self, number: int, better: int, fault: str, marks: Marks, gain: tuple[str, Marks] = ("", ())
    ) -> None:
        self.number = number
        self.better = better
        self.fault = fault
        self.marks = marks
        self.gain = gain


class Review:
    """`win` wins from just before the first mistake. With no mistakes, `verdict` says why."""

    def __init__(
        self, mistakes: list[Mistake], win: Sequence[int] | None, verdict: str = ""
    ) -> None:
        self.mistakes = mistakes
        self.win = win
        self.verdict = verdict


def advise(
    coach: Coach, position: bytearray, moves: Sequence[int], undone: Sequence[int] = ()
) -> Generator[int | None, None, Advice]:
    """With `catch_up`, a coach's only way to a game. Both blank the cards never seen.

    `undone` are the moves that redo would make.
    """
    if undone and hasattr(coach, "redo"):
        return _recall(coach, position, moves, undone)  # type: ignore[arg-type]
    return coach.think(seen(position), moves)


def catch_up(
    coach: Coach, position: bytearray, moves: Sequence[int]
) -> Generator[None, None, object]:
    """Shows it a position that was played without its advice."""
    return coach.choose(seen(position), moves)


def in_strides(work: Generator[None, None, Result], steps: int) -> Generator[None, None, Result]:
    """Passes on one yield in `steps`, because each costs a turn of the main loop."""
    try:
        while True:
            for _ in range(steps):
                next(work)
            yield None
    except StopIteration as end:
        result: Result = end.value
        return result


def _recall(
    coach: RecallingCoach, position: bytearray, moves: Sequence[int], undone: Sequence[int]
) -> Generator[int | None, None, Advice]:
    later = bytearray(position)
    for move in undone:
        coach.rules.play(later, move)
        yield None
    yield from coach.redo(seen(later), undone)
    return (yield from coach.think(seen(position), moves))
