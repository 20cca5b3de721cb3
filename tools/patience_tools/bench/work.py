"""Instructions and pixels: for a cursor step, a move, a page, a hint and a power-on."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from patience.rules import WON
from patience_tools.bench import scripts
from patience_tools.bench.targets import HEAP_KB, INSTRUCTIONS_PER_MS
from patience_tools.smallvm.machine import Machine, Run, Script, Table, Turn, VmFailure

SCREEN_PIXELS = 160 * 128
Figures = dict[str, float | None]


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
        run = _measure(machine, script, counted)
        if run.table != (game, win.deal, WON):
            raise VmFailure(f"the presses for {game} deal {win.deal} did not win it")
        sort_turns(script, len(opening), run.turns, play)
        play.endings.append(play.moves.pop())
    return play


def _measure(machine: Machine, script: Script, counted: bool) -> Run:
    """Pixels and instructions need different stand-ins, so the script is played once for each."""
    run = machine.price(script)
    if not counted:
        return run
    timed = _count(machine, script)
    same_play(run, timed)
    pairs = zip(run.turns, timed.turns, strict=True)
    return replace(run, turns=[replace(a, instructions=b.instructions) for a, b in pairs])


def same_play(first: Run, second: Run) -> None:
    steps = [[(turn.item, turn.move_count) for turn in run.turns] for run in (first, second)]
    if steps[0] != steps[1] or first.table != second.table:
        raise VmFailure("two runs of one script went different ways")


def percentile(values: Iterable[int], percent: int) -> int:
    """By nearest rank."""
    ordered = sorted(values)
    return ordered[max(0, math.ceil(len(ordered) * percent / 100) - 1)]


def row_figures(name: str, presses: list[list[Turn]], percent: int, counted: bool) -> Figures:
    """A row of the report: each figure at this percentile of the presses."""

    def ranked(cost: Callable[[Turn], int]) -> int:
        return percentile((sum(map(cost, press)) for press in presses), percent)

    def microseconds(turn: Turn) -> int:
        return turn.drawing_us + turn.instructions * 1000 // INSTRUCTIONS_PER_MS

    return {
        f"{name}_instructions": ranked(lambda turn: turn.instructions) if counted else None,
        f"{name}_pixels": ranked(lambda turn: turn.pixels),
        f"{name}_baseline_pixels": ranked(lambda turn: SCREEN_PIXELS if turn.frames else 0),
        f"{name}_drawing_ms": round(ranked(lambda turn: turn.drawing_us) / 1000, 1),
        f"{name}_ms": round(ranked(microseconds) / 1000, 1) if counted else None,
    }


def _presses(run: Run, items: Iterable[int]) -> list[list[Turn]]:
    """The turns of each of these items, until the game is idle again."""
    return [[turn for turn in run.turns if turn.item == item] for item in items]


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
        figures |= row_figures(name, groups, percent, counted)
    return figures


def page_figures(machine: Machine, game: str, counted: bool) -> Figures:
    script, rows = scripts.pages(game)
    run = _measure(machine, script, counted)
    figures: Figures = {}
    for name, items in rows.items():
        figures |= row_figures(name, _presses(run, items), 50 if name == "undo" else 100, counted)
    return figures


def boot_instructions(machine: Machine) -> int:
    save = machine.check(scripts.long_game()).save
    run = _count(machine, [], save)
    if run.turns[-1].move_count < scripts.RESUMED_MOVES:
        raise VmFailure("power-on did not resume the saved game")
    return sum(turn.instructions for turn in run.turns)


def hint_figures(machine: Machine, game: str) -> Figures:
    def costs(tables: list[Table], cold: bool) -> list[int]:
        script, asking = scripts.hints(tables, cold)
        presses = _presses(_count(machine, script), asking)
        return [sum(turn.instructions for turn in press) for press in presses]

    tables = scripts.hint_tables(game)
    warm = costs(tables, False)
    # The first hint had to load the coach. Of the others, only the dearest can then be worse.
    dearest = tables[warm.index(max(warm[1:]), 1)]
    return {
        "hint_median_instructions": percentile(warm, 50),
        "hint_worst_instructions": max(warm + costs([dearest], True)),
    }


def review_figures(machine: Machine, game: str) -> Figures:
    script, asking = scripts.reviews(game)
    presses = _presses(_count(machine, script), asking)
    costs = [sum(turn.instructions for turn in press) for press in presses]
    return {"review_instructions": percentile(costs, 50)}


def _count(machine: Machine, script: Script, save: bytes = b"") -> Run:
    """Count at the target heap, where garbage is collected as often as it would be in use."""
    try:
        return machine.count(script, HEAP_KB, save)
    except VmFailure as failure:
        if "MemoryError" not in str(failure):
            raise
        machine.notes.add(f"The game does not fit {HEAP_KB} KB, so some counts are at twice that.")
        return machine.count(script, 2 * HEAP_KB, save)
