"""Asks before a new game takes the place of one that is under way."""

from __future__ import annotations

from patience import GAMES
from patience.games import entry
from patience.games.deals import CHALLENGES
from patience.games.picking import deal_at
from patience.player.standing import under_way
from patience.ui.menu import Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.scene import Scene


def start(scene: Scene, game: int, deal: int, variant: int) -> None:
    """Deal 0 is a random one."""

    def begin() -> None:
        scene.stage.footer.say("Laying out the cards...")
        scene.stage.flush()
        scene.shell.go("deal", game, deal, variant)

    if under_way(scene.player, game):
        fate = "count as a loss." if scene.player.progress[game].at_stake else "be replaced."
        text = "Your " + entry(GAMES[game]).title + " game\nwill " + fate
        scene.open(Question(scene, "Give it up?", text, "Yes, new game", begin))
    else:
        begin()


def start_challenge(scene: Scene, game: int, challenge: int) -> None:
    start(scene, game, deal_at(GAMES[game], CHALLENGES, challenge), entry(GAMES[game]).usual)
