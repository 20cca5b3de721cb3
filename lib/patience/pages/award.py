"""A medal comes down on its ribbon, after a challenge is won."""

from __future__ import annotations

from displayio import Group

from patience.drawing.colours import BACK, CLEAR, GOLD, INK, METALS, PANEL, WHITE
from patience.drawing.picture import add_picture
from patience.drawing.sheets import empty, palette
from patience.host import since
from patience.ui.cues import FOUNDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.drawing.stage import Stage
    from patience.ui.shell import Shell

_DROP_MS = 1200


def hang(stage: Stage, medal: int) -> Group:
    colours = palette((CLEAR, PANEL, GOLD, WHITE, BACK, INK + 2))
    colours[2] = METALS[medal - 1]
    group = Group()
    add_picture(group, stage.layout, "award", colours, stage.layout.width // 2, 0)
    empty(stage.ghost)
    stage.ghost.append(group)
    return group


def lower(shell: Shell, medal: Group, height: int) -> Iterator[None]:
    """It slows down as it arrives."""
    start = shell.now
    while (left := _DROP_MS - since(shell.now, start)) > 0:
        medal.y = -height * left // _DROP_MS * left // _DROP_MS
        yield
    medal.y = 0
    shell.cues.play(FOUNDED)
