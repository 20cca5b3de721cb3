"""Asks before a new game takes the place of one that is under way."""

from __future__ import annotations

from patience import GAMES
from patience.games import entry
from patience.ui.menu import Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.player import Player
    from patience.ui.menu import Action
    from patience.ui.stack import Stack


def start(stack: Stack, player: Player, game: int, begin: Action) -> None:
    if player.under_way(game):
        fate = "count as a loss." if player.progress[game].at_stake else "be replaced."
        text = "Your " + entry(GAMES[game]).title + " game\nwill " + fate
        stack.open(Question(stack, "Give it up?", text, "Yes, new game", begin))
    else:
        begin()
