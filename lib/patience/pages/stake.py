"""Asks before a challenge's medal is given away."""

from __future__ import annotations

from patience.player.progress import MEDALS
from patience.ui.menu import Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.menu import Action
    from patience.ui.scene import Scene


def price(medal: int) -> str:
    """What is left of the medal."""
    if not medal:
        return "If the coach plays it\nall, there is no medal."
    return "After this, a win earns\n" + MEDALS[medal] + " at best."


def ask(scene: Scene, medal: int, action: Action) -> None:
    def agree() -> None:
        scene.back()
        action()

    scene.open(Question(scene, "Lower medal?", price(medal), "Yes, go on", agree))
