"""Shows the names of colours in those colours, where a lesson or the rules explain them."""

from __future__ import annotations

from patience.drawing.colours import BACK_LINE, GOLD, PANEL, SLOT, WHITE
from patience.drawing.sheets import palette

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.stage import Stage

# Each with its ground and its ink.
_COLOURS = (
    ("blue", PANEL, BACK_LINE),
    ("gold", PANEL, GOLD),
    ("dim", PANEL, SLOT),
    ("lit", WHITE, PANEL),
)


def tint(stage: Stage, line: str, y: int) -> None:
    """Writes them again, over a line of text that is there."""
    column = 0
    for word in line.split(" "):
        bare = word.strip(".,:")
        for name, ground, ink in _COLOURS:
            if bare.lower() == name:
                x = stage.layout.text_x + column * stage.layout.letter_width
                stage.text.add(stage.overlay, bare, palette((ground, ink, ink)), x, y)
        column += len(stage.text.tiles(word)) + 1
