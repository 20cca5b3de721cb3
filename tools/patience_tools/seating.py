"""Takes `patience play` straight to a table: the game in progress, or another in its place."""

import itertools
import os
import random
import sys
from contextlib import suppress
from pathlib import Path

from patience import GAMES
from patience.games import entry
from patience.player.standing import next_variant
from patience.rules.cards import LAST_DEAL
from patience.session import Session
from patience_tools.errors import UserError
from patience_tools.outfile import write_file
from patience_tools.record import CUT_SHORT, format_record
from patience_tools.simulator import Machine
from patience_tools.simulator.datafolder import REPLACED

_SAVING_MS = 5000
_TROUBLES = {
    "damaged": "the last save was cut off or damaged, so the newest good one is used",
    "lost": "the save is damaged and no good one was found, so this is a new start",
    "newer": "a newer version wrote the save, so it is left alone and this game is not saved",
    "unreadable": "the saved game cannot be read, so this is a new one",
}


def _say(words: str) -> None:
    print("patience play:", words, file=sys.stderr)


def _take_up(machine: Machine, game: str) -> tuple[Session | None, str]:
    """Put this kind's game in progress on the table. Returns it, and the rules for a new one.

    Only this knows where the running game keeps things.
    """
    shell, place = machine.shell, GAMES.index(game)
    if shell.saver.trouble:
        _say(_TROUBLES[shell.saver.trouble])
    session = None
    if machine.module("player.standing").can_resume(shell.player, place):
        if machine.module("player.dealing").resume(shell.player, place):
            machine.go("table")
            session = machine.session
        else:
            _say(_TROUBLES["unreadable"])
    return session, entry(game).variants[next_variant(shell.player.progress[place], entry(game))]


def _keep(old: Session, new: Session, data: Path) -> None:
    """The data folder must be locked, so that a free name stays free."""
    record = format_record(old)
    if not (old.history or old.archive) or record == format_record(new):
        return
    paths = (data / REPLACED / f"{old.rules.NAME}-{number}.txt" for number in itertools.count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    try:
        write_file(path, record.encode())
    except UserError as error:
        raise UserError(f"{error}. So the game in progress is not replaced.") from error
    state = ", cut short," if CUT_SHORT in record else ""
    _say(f"the record of the replaced game is kept{state} in {path}")


def sit_down(machine: Machine, data: Path, game: str, deal: int | None, rules: str | None) -> None:
    """With neither deal nor rules, a game in progress goes on."""
    old, chosen = _take_up(machine, game)
    if deal or rules or not old:
        deal = deal or random.randint(1, LAST_DEAL)
        _replace(machine, data, old, Session(game, deal, variant=rules or chosen))
    _save(machine)


def sit_down_to(machine: Machine, data: Path, opened: Session) -> None:
    _replace(machine, data, _take_up(machine, opened.rules.NAME)[0], opened)
    _save(machine)


def _replace(machine: Machine, data: Path, old: Session | None, new: Session) -> None:
    if old:
        _keep(old, new, data)
    machine.begin(new)


def _save(machine: Machine) -> None:
    """So that it is the game on the table however soon the power is cut."""
    with suppress(TimeoutError):
        machine.settle(_SAVING_MS)
