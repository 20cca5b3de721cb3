"""The screen after an unexpected exception. It asks how to start again, so no save is a trap."""

from __future__ import annotations

import time

from displayio import Group

from patience.buttons import SELECT, A, B
from patience.ui.art import Art, add_grid, paint
from patience.ui.colours import PANEL
from patience.ui.footer import COLUMNS, Footer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.boards import Device

_TEXT = """
Your last save is kept.
Details went to the
serial console.

[A] back to the game
[B] to the title screen
[SEL] play without saves"""


def ask(device: Device, out_of_memory: bool) -> tuple[bool, bool]:
    """Whether to resume the saved game, and whether to use the saves at all."""
    text = ("Out of memory." if out_of_memory else "Something went wrong.") + _TEXT
    try:
        _show(device, text)
    except Exception as error:  # the buttons must work even if drawing is what fails
        print(text, error)
    while True:
        button = device.event()
        if button in (A, B, SELECT):
            device.display.root_group = None
            return button == A, button != SELECT
        time.sleep(0.01)


def _show(device: Device, text: str) -> None:
    device.tone(0)
    device.lights(0)
    device.backlight(70)
    display = device.display
    art = Art(display.width, display.height)
    root = Group()
    art.add_block(root, PANEL, 0, 0, display.width, display.height)
    footer = Footer(device, art, root)
    for number, line in enumerate(text.split("\n")):
        y = display.height * (number + 1) // 11
        paint(
            add_grid(root, art.font, footer.bright, footer.x, y, COLUMNS), footer.tiles(" " + line)
        )
    display.root_group = root
    display.refresh()
