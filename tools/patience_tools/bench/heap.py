"""Memory: the smallest heap that the game runs in, growth, and allocation where none is due."""

from collections.abc import Callable

from patience_tools.bench import scripts
from patience_tools.bench.work import Figures, Play, sort_turns
from patience_tools.smallvm.machine import COLLECT, PAUSE, Machine, Run, VmFailure

_LARGEST_KB = 512
_STEADY_KB = 8
_WARM_UP_GAMES = 20
_IDLE_TURNS = 200


def smallest(fits: Callable[[int], bool], low: int, high: int) -> int:
    """Bisects for the least size that fits, given that `high` does."""
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if fits(middle) else (middle + 1, high)
    return high


class Trial:
    """Visits every screen, once from a first power-on and once from a resumed game."""

    def __init__(self, machine: Machine, game: str, coach: bool = False) -> None:
        self._machine = machine
        visits = scripts.with_coach(game) if coach else scripts.every_screen(game)
        win = scripts.recorded(game)[0]
        opening = scripts.opening(win)
        half_way = opening + scripts.playing(win, len(scripts.moves(win)) // 2)
        saved = machine.squeeze([*half_way, "wait:3000"], _LARGEST_KB).save
        self._runs = [(opening + visits, b""), (visits, saved)]
        self._expected = [_course(machine.squeeze(s, _LARGEST_KB, save)) for s, save in self._runs]

    def failure(self, heap_kb: int) -> str:
        """Why the game does not run in this heap, or "" if it does."""
        for (script, save), expected in zip(self._runs, self._expected, strict=True):
            try:
                run = self._machine.squeeze(script, heap_kb, save)
                if "out of memory" in run.output:
                    return "the coach ran out of memory"
                if _course(run) != expected:
                    return "the game went another way than with ample memory"
            except VmFailure as failure:
                return str(failure)
        return ""

    def smallest_kb(self) -> int:
        size = smallest(lambda kb: not self.failure(kb), 1, _LARGEST_KB)
        # Fragmentation can let one size pass by luck, so the next few must pass too.
        larger = size + 1
        while larger < size + _STEADY_KB:
            if self.failure(larger):
                size = larger + 1
            larger += 1
        return size


def failure(machine: Machine, game: str, heap_kb: int) -> str:
    """Why some screen, or the coach, does not fit this heap; "" if all do."""
    return Trial(machine, game).failure(heap_kb) or Trial(machine, game, True).failure(heap_kb)


def _course(run: Run) -> dict[int, int]:
    return {turn.item: turn.move_count for turn in run.turns}


def growth_bytes(machine: Machine, games: int = 100) -> int:
    """How much more is in use after that many games than after the first few, which load it all."""
    script = scripts.many_games(_WARM_UP_GAMES + games)
    turns = machine.weigh(script).turns
    live = [turn.heap for turn in turns if turn.item >= 0 and script[turn.item] == COLLECT]
    # The least of ten, because a stale word on the C stack can keep a dead object for a while.
    return min(live[-10:]) - min(live[_WARM_UP_GAMES - 10 : _WARM_UP_GAMES])


def allocation_figures(machine: Machine, game: str) -> Figures:
    win = scripts.recorded(game)[0]
    opening = [*scripts.opening(win), "wait:3000"]
    script = [*opening, *[PAUSE] * _IDLE_TURNS, *scripts.playing(win)]
    turns = machine.weigh(script).turns
    play = Play([], [], [])
    sort_turns(script, len(opening), turns, play)
    idle = [turn for turn in turns if turn.item >= 0 and script[turn.item] == PAUSE]
    return {
        "idle_bytes": sum(abs(turn.allocated) for turn in idle),
        "cursor_bytes": max(sum(abs(turn.allocated) for turn in s) for s in play.cursor_steps),
    }
