"""Hints at the table. Only one that needs thought takes the coach, and so another scene."""

from __future__ import annotations

import struct
from binascii import crc32

from patience.player.play import STEP, STEP_SIZE
from patience.rules import NO_MOVE
from patience.ui.motion import Option
from patience.ui.note import show_note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.games.advice import Step
    from patience.player.play import Play
    from patience.scenes.table import GameTable

_FROM_A_REVIEW = "Follows the win that the review found"


def known_step(play: Play) -> Step | None:
    """From a review's win or the coach's last line, or else a move that leaves no choice."""
    wanted = crc32(play.position) >> 2
    for line in play.win + play.line:
        end = 0
        while end < len(line):
            key, move, undo, marks, letters = struct.unpack_from(STEP, line, end)
            start = end + STEP_SIZE
            words = start + 2 * marks
            end = words + letters
            if key == wanted:
                places = [(line[at], line[at + 1]) for at in range(start, words, 2)]
                return (
                    move,
                    line[words:end].decode() or _FROM_A_REVIEW,
                    places,
                    undo,
                )
    moves = play.rules.legal_moves(play.position)
    return (moves[0], "The only move", (), 0) if len(moves) == 1 else None


def show_step(table: GameTable, step: Step, keys: str) -> None:
    move, reason, marks, _ = step
    table.play.accept_help()
    table.offer([move], keys, suggested=True)
    show_note(table.stage, table.view, reason, marks)


def warn_if_hopeless(table: GameTable, step: Step, watching: bool) -> bool:
    if step[3]:
        from patience.pages.hopeless import Hopeless

        table.play.accept_help()
        del table.pages[:]
        table.open(Hopeless(table, step[3], watching))
    return step[3] > 0


def give_up(table: GameTable, step: Step) -> None:
    """The coach has found nothing, and says so."""
    table.close_pages()
    table.refuse(step[1])


def give_hint(table: GameTable, warn: bool) -> None:
    """With `warn`, a hopeless game gets the way back in place of a move."""
    play = table.play
    if table.pages:
        table.close_pages()
    step = known_step(play)
    if not step:
        table.shell.go("think", "hint")
    elif step[0] == NO_MOVE:
        give_up(table, step)
    elif not (warn and warn_if_hopeless(table, step, False)):
        option = Option(play.rules, play.position, step[0])
        words = table.controls.words(play.position, option.source, option.card, option.target)
        show_step(table, step, "[A] " + words + "  [B] no")
