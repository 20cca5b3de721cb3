"""The way to a lesson. It puts any other game aside, whose rules would share the heap."""

from __future__ import annotations

from patience.player.dealing import turn_to
from patience.player.standing import can_resume

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.shell import Shell


def enter(shell: Shell, game: int, number: int, from_table: bool) -> None:
    player = shell.player
    way_back: tuple[object, ...] = ("table", "cancelled") if from_table else ("home",)
    if player.play and game != player.game:
        if from_table:
            way_back = ("deal", player.game) if can_resume(player, player.game) else ("home",)
        turn_to(player, game)
    shell.go("lesson", game, number, way_back)
