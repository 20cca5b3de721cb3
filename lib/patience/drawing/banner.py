"""Large type, in the firmware's own font. docs/development.md says why the table has none."""

from __future__ import annotations

from patience.drawing.colours import GOLD
from patience.drawing.sheets import RGB

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Group

    from patience.drawing.stage import Stage

_DESCENT = 2  # the rows of that font below its line


def add_banner(stage: Stage, group: Group, text: str, x: int, base: int, scale: int) -> int:
    """In gold, standing on the line `base`. Returns the x where it ends."""
    try:
        import terminalio
        from adafruit_display_text.label import Label

        label = Label(terminalio.FONT, text=text, color=RGB[GOLD], scale=scale, base_alignment=True)
    except Exception:
        # Some languages' firmware has no font, and the owner's library may be too old.
        grid = stage.text.add(group, text, stage.text.bright, x, base - stage.layout.letter_height)
        return x + grid.width * grid.tile_width
    label.x, label.y = x, base + _DESCENT * scale
    group.append(label)
    return x + int(label.width) * scale
