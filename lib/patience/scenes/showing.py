"""The way to "Watch it won": a game of the coach's own, which nothing keeps."""

from __future__ import annotations

from patience.player.play import practice
from patience.session import Session
from patience.ui.scene import UNWARNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.shell import Shell


def enter(shell: Shell) -> None:
    own = shell.player.play
    assert own
    own.accept_help()
    shell.showing = practice(Session(own.game.id, own.session.deal))
    shell.go("table", "watch", UNWARNED)
