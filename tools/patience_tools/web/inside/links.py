"""Links to a deal, as in #calculation/506 and #klondike/506/draw3."""

from __future__ import annotations

import struct

from patience import GAMES
from patience.games import entry
from patience.player.format import GAME
from patience.rules.cards import LAST_DEAL
from patience.rules.piles import VARIANT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.play import Play
    from patience.ui.shell import Shell


def link_to(play: Play | None) -> str:
    if not (play and play.session.deal):
        return ""
    usual = play.position[VARIANT] == play.game.usual
    return f"{play.game.id}/{play.session.deal}" + ("" if usual else "/" + play.session.variant)


def read_link(text: str) -> tuple[int, int, int]:
    """Its game, deal and variant. The ValueError says what is wrong."""
    name, deal, variant = (text.lower().strip("/ ").split("/", 2) + ["", ""])[:3]
    if name not in GAMES:
        raise ValueError("The games are " + ", ".join(GAMES) + ".")
    if not (deal.isdigit() and 1 <= int(deal) <= LAST_DEAL):
        raise ValueError(f"It needs a deal from 1 to {LAST_DEAL}, as in #{name}/506.")
    game = entry(name)
    if variant and variant not in game.variants:
        raise ValueError(f"The rules of {game.title} are " + " or ".join(game.variants) + ".")
    return GAMES.index(name), int(deal), game.variants.index(variant) if variant else game.usual


def follow(shell: Shell, game: int, deal: int, variant: int) -> None:
    """Resume that deal if it is in progress. Else start it, after the usual question."""
    from patience.drawing.sheets import empty
    from patience.pages.starting import start
    from patience.player.standing import can_resume
    from patience.scenes.pages import Pages

    player = shell.player
    empty(shell.stage.overlay)
    shell.stage.clear_page()
    shell.stage.changed = True
    shell.scene = Pages(shell, ("table",) if player.play else ("home",))
    if player.play and game == player.game:
        current = player.play.session.deal, player.play.position[VARIANT]
    else:
        current = struct.unpack_from(GAME, player.progress[game].packed + bytes(16))[:2]
    if current == (deal, variant) and can_resume(player, game):
        shell.go("deal", game)
    else:
        start(shell.scene, game, deal, variant)
