"""Instructions and pixels: for a cursor step, a move, a page, a hint and a power-on."""

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import Any

from patience import GAMES
from patience.rules import WON
from patience_tools import presses
from patience_tools.bench import scripts
from patience_tools.firmware.boardspecs import BUTTONS
from patience_tools.smallvm.machine import Machine, Script, Turn, VmFailure

Figures = dict[str, Any]
_UNDOS = 15
_SEARCH_KB = 512  # in a larger heap, the VM spends long looking past a search's garbage


def sort_presses(script: Script, turns: Sequence[Turn]) -> tuple[list[Turn], list[Turn]]:
    """The cursor steps, and the moves, each with the automatic ones that follow and its save."""
    cursor_steps, moves = [], []
    for item, before, turn in zip(script, turns, turns[1:], strict=False):
        if item in BUTTONS and turn.move_count != before.move_count:
            moves.append(turn)
        elif item in ("LEFT", "RIGHT"):
            cursor_steps.append(turn)
    return cursor_steps, moves


def _measure(machine: Machine, script: Script, counted: bool) -> list[Turn]:
    """Pixels and instructions need different stand-ins, so the script is played once for each."""
    turns = machine.check(script).turns
    if counted:
        for turn, twin in zip(turns, machine.count(script).turns, strict=True):
            turn.instructions = twin.instructions
    return turns


def _percentile(values: Iterable[int], percent: int) -> int | None:
    """By nearest rank. None if nothing was measured."""
    ordered = sorted(values) or [0]
    return ordered[math.ceil(len(ordered) * percent / 100) - 1] or None


def _row(name: str, turns: list[Turn], percent: int = 100) -> Figures:
    return {
        f"{name}_{unit}": _percentile((getattr(turn, unit) for turn in turns), percent)
        for unit in ("instructions", "pixels")
    }


def moves(machine: Machine, game: str, counted: bool) -> Figures:
    script = [item for win in scripts.recorded(game) for item in scripts.playing(win)]
    cursor_steps, made = sort_presses(script, _measure(machine, script, counted))
    endings = [turn for turn in made if turn.table and turn.table[2] == WON]
    if len(endings) != len(scripts.recorded(game)):
        raise VmFailure(f"the presses for {game} did not win it")
    made = [turn for turn in made if turn not in endings]
    figures = _row("move_median", made, 50) | _row("move_p99", made, 99)
    return figures | _row("cursor", cursor_steps) | _row("ending", endings)


def pages(machine: Machine, game: str, counted: bool) -> Figures:
    win = scripts.recorded(game)[0]
    # The first B after the menu's is taken for a slip.
    script: scripts.Script = [scripts.after(win, len(win.moves) // 2), "START", "B", "B"]
    script += ["B"] * _UNDOS
    tour = scripts.choosing(*presses.tour_steps(game))
    _, _, opening, closing, _, *turns = _measure(machine, script + tour, counted)
    toured = [turn for item, turn in zip(tour, turns[_UNDOS:], strict=True) if item in BUTTONS]
    figures = _row("menu_open", [opening]) | _row("menu_close", [closing])
    return figures | _row("undo", turns[:_UNDOS], 50) | _row("page", toured)


def boot(machine: Machine) -> Figures:
    """With a game of each kind saved, and the longest in play."""
    wins = sorted((scripts.recorded(game)[0] for game in GAMES), key=lambda win: len(win.moves))
    saved = machine.check([scripts.after(win, -1) for win in wins])
    (start,) = machine.count([], saved.save).turns
    if start.move_count != len(wins[-1].moves) - 1:
        raise VmFailure("power-on did not resume the saved game")
    return {"boot_instructions": start.instructions}


def last_presses(machine: Machine, each: Sequence[Script]) -> list[int]:
    """The instructions of each script's last press."""
    turns = machine.count(list(chain(*each)), heap_kb=_SEARCH_KB).turns
    return [turns[end].instructions for end in accumulate(map(len, each))]


def hints(machine: Machine, game: str) -> Figures:
    costs = last_presses(machine, scripts.hints(game))
    return {
        "hint_median_instructions": _percentile(costs, 50),
        "hint_worst_instructions": _percentile(costs, 100),
    }


def reviews(machine: Machine, game: str) -> Figures:
    return {"review_instructions": _percentile(last_presses(machine, scripts.reviews(game)), 50)}
