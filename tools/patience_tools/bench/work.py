"""Instructions and pixels: for a cursor step, a move, a hint and a power-on."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from patience.rules import WON
from patience_tools.bench import scripts
from patience_tools.bench.targets import HEAP_KB
from patience_tools.smallvm.machine import Machine, Run, Script, Turn, VmFailure

SCREEN_PIXELS = 160 * 128
Figures = dict[str, int | None]


@dataclass
class Play:
    """The turns of whole games, sorted by what they were spent on."""

    cursor_steps: list[list[Turn]]
    moves: list[list[Turn]]  # each with the automatic moves that follow it, and its save
    endings: list[list[Turn]]  # the press that wins a game, and so opens another screen


def sort_turns(script: Script, first: int, turns: Sequence[Turn], play: Play) -> None:
    """Add to `play` the turns of the script's items from index `first` on."""
    move_count = 0
    for item, group in groupby(turns, key=lambda turn: turn.item):
        press = list(group)
        if item >= first and press[-1].move_count != move_count:
            play.moves.append(press)
        elif item >= first and script[item] in ("LEFT", "RIGHT"):
            play.cursor_steps.append(press)
        move_count = press[-1].move_count


def play_wins(machine: Machine, game: str, counted: bool) -> Play:
    play = Play([], [], [])
    for win in scripts.recorded(game):
        opening = scripts.opening(win)
        script = opening + scripts.playing(win)
        run = machine.check(script)
        if run.table != (game, win.deal, WON):
            raise VmFailure(f"the presses for {game} deal {win.deal} did not win it")
        turns = run.turns
        if counted:
            timed = _count(machine, script)
            same_play(run, timed)
            pairs = zip(turns, timed.turns, strict=True)
            turns = [replace(turn, instructions=twin.instructions) for turn, twin in pairs]
        sort_turns(script, len(opening), turns, play)
        play.endings.append(play.moves.pop())
    return play


def same_play(first: Run, second: Run) -> None:
    steps = [[(turn.item, turn.move_count) for turn in run.turns] for run in (first, second)]
    if steps[0] != steps[1] or first.table != second.table:
        raise VmFailure("two runs of one script went different ways")


def percentile(values: Iterable[int], percent: int) -> int:
    """By nearest rank."""
    ordered = sorted(values)
    return ordered[max(0, math.ceil(len(ordered) * percent / 100) - 1)]


def move_figures(machine: Machine, game: str, counted: bool) -> Figures:
    play = play_wins(machine, game, counted)
    figures: Figures = {"cursor_steps": len(play.cursor_steps), "moves": len(play.moves)}
    for name, groups, percent in (
        ("cursor_median", play.cursor_steps, 50),
        ("cursor", play.cursor_steps, 100),
        ("move_median", play.moves, 50),
        ("move_p99", play.moves, 99),
        ("ending", play.endings, 100),
    ):
        instructions, pixels, frames = (
            percentile((sum(getattr(turn, field) for turn in group) for group in groups), percent)
            for field in ("instructions", "pixels", "frames")
        )
        figures[f"{name}_instructions"] = instructions if counted else None
        figures[f"{name}_pixels"] = pixels
        figures[f"{name}_baseline_pixels"] = frames * SCREEN_PIXELS
    return figures


def boot_instructions(machine: Machine) -> int:
    save = machine.check(scripts.long_game()).save
    run = _count(machine, [], save)
    if run.turns[-1].move_count < scripts.RESUMED_MOVES:
        raise VmFailure("power-on did not resume the saved game")
    return sum(turn.instructions for turn in run.turns)


def hint_figures(machine: Machine, game: str) -> Figures:
    def costs(cold: bool) -> list[int]:
        script, asking = scripts.hints(game, cold)
        turns = _count(machine, script).turns
        return [sum(turn.instructions for turn in turns if turn.item == item) for item in asking]

    warm = costs(False)
    return {
        "hint_median_instructions": percentile(warm, 50),
        "hint_worst_instructions": max(warm + costs(True)),
    }


def _count(machine: Machine, script: Script, save: bytes = b"") -> Run:
    """Count at the target heap, where garbage is collected as often as it would be in use."""
    try:
        return machine.count(script, HEAP_KB, save)
    except VmFailure as failure:
        if "MemoryError" not in str(failure):
            raise
        machine.notes.add(f"The game does not fit {HEAP_KB} KB, so some counts are at twice that.")
        return machine.count(script, 2 * HEAP_KB, save)
