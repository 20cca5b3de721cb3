"""Covers the screen with a few words, while the game does something that holds it up."""

from __future__ import annotations

from patience.drawing.colours import PANEL
from patience.drawing.sheets import add_block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patience.drawing.stage import Stage


def behind_curtain(stage: Stage, text: str, work: Callable[[], None]) -> None:
    layout = stage.layout
    layer = stage.ghost
    before = len(layer)
    add_block(layer, PANEL, 0, 0, layout.width, layout.height)
    y = layout.height // 4
    for line in text.split("\n"):
        stage.text.add(layer, " " + line, stage.text.bright, layout.text_x, y)
        y += layout.line_pitch
    stage.repaint()
    stage.flush()
    try:
        work()
    finally:
        while len(layer) > before:
            layer.pop()
        stage.repaint()
