"""The way to "Watch it won": a game of the coach's own, which nothing keeps."""

from __future__ import annotations

from patience.games.deals import graded
from patience.player.play import practice
from patience.rules.piles import VARIANT
from patience.session import Session
from patience.ui.scene import UNWARNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.shell import Shell


def enter(shell: Shell) -> None:
    own = shell.player.play
    assert own
    own.accept_help()
    game = own.game
    variant = game.variants[graded(game.id, own.position[VARIANT])]
    shell.showing = practice(Session(game.id, own.session.deal, variant=variant))
    shell.go("table", "watch", UNWARNED)
