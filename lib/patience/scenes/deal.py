"""The way to a table. It puts a game in play while the heap is at its emptiest, and moves on."""

from __future__ import annotations

import random

from patience import GAMES
from patience.games import entry
from patience.games.picking import pick
from patience.player.dealing import begin, resume
from patience.player.settings import GRADE
from patience.rules.cards import LAST_DEAL
from patience.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.shell import Shell

RESUME = -1
AT_RANDOM = 0


def enter(shell: Shell, game: int, deal: int | Session = RESUME, variant: int = 0) -> None:
    """`game` is a place in GAMES. `deal` is a number, RESUME, AT_RANDOM or a game to go on with."""
    player = shell.player
    shell.showing = None
    shell.stage.clear_table()
    if isinstance(deal, Session):
        begin(player, deal)
        shell.go("table")
    elif deal != RESUME:
        name, settings = GAMES[game], player.settings
        if not deal and settings[GRADE] and entry(name).deals:
            deal = pick(name, settings[GRADE], variant)
        deal = deal or random.randrange(1, LAST_DEAL + 1)
        progress = begin(
            player, Session(name, deal, variant=entry(name).variants[variant])
        ).progress
        shell.go("table", "dealt", not progress.offered)
        progress.offered = True
    elif resume(player, game):
        shell.go("table", "cancelled")  # a B may have led here
    else:
        shell.saver.trouble = "unreadable"
        shell.go("pages", "notices", ("home",))
