"""Memory: what each scene leaves, the smallest heap, growth, and allocation where none is due."""

from bisect import bisect_left

from patience import GAMES
from patience_tools.bench import scripts
from patience_tools.bench.targets import HEAP_KB
from patience_tools.bench.work import Figures, sort_presses
from patience_tools.smallvm.machine import AMPLE_KB, COLLECT, Machine, Script, VmFailure

_LARGEST_KB = 512
_WARM_UP_ROUNDS = 4


def failure(machine: Machine, script: Script, heap_kb: int) -> str:
    """Why the script, or a power-on with its save, does not fit this heap; "" if both do."""
    try:
        machine.squeeze(["START"], heap_kb, machine.squeeze(script, heap_kb).save)
    except VmFailure as error:
        return str(error)
    return ""


def smallest(machine: Machine) -> Figures:
    script = scripts.all_games()
    sizes = range(_LARGEST_KB)
    return {"heap_kb": bisect_left(sizes, True, key=lambda kb: not failure(machine, script, kb))}


def by_scene(machine: Machine) -> Figures:
    scenes = machine.survey(scripts.all_games(), HEAP_KB)
    return {"scenes": scenes, "names": machine.names}


def growth(machine: Machine, games: int = 100) -> Figures:
    """How much more is in use after that many games than after the first few, which load it all."""
    script = scripts.rounds(_WARM_UP_ROUNDS + games // len(GAMES))
    turns = machine.squeeze(script, AMPLE_KB, animate=False).turns[1:]
    live = [turn.heap for item, turn in zip(script, turns, strict=True) if item == COLLECT]
    # The less of two, because a stale word on the C stack can keep a dead object for a while.
    return {"heap_growth_bytes": min(live[-2:]) - min(live[_WARM_UP_ROUNDS - 2 : _WARM_UP_ROUNDS])}


def allocation(machine: Machine, game: str) -> Figures:
    deal, *play = scripts.playing(scripts.recorded(game)[0])
    script = [deal, "wait:3000", "wait:20000", *play]
    turns = machine.squeeze(script, AMPLE_KB, animate=False).turns
    cursor_steps, _ = sort_presses(script, turns)
    return {
        "idle_bytes": abs(turns[3].allocated),
        "cursor_bytes": max(abs(turn.allocated) for turn in cursor_steps),
    }
