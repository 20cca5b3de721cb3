"""The screen after an unexpected exception. It asks how to start again, so no save is a trap.

It shares no code or file with the game's other screens, since any of those may be what failed.
"""

from __future__ import annotations

import time
import traceback
from binascii import unhexlify

from displayio import Bitmap, Group, Palette, TileGrid

from patience.boards import SetupError
from patience.buttons import SELECT, A, B
from patience.crash.font import COLUMNS
from patience.files import MISMATCHED, DamagedFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.boards import Device

_WIDTH, _HEIGHT = 6, 9  # of a character, with the gap around it


def _explain(error: Exception) -> str:
    if isinstance(error, (DamagedFile, SetupError)):
        return error.args[0]
    if isinstance(error, ImportError):
        return f"A file is missing or damaged: {error}. Install the game again."
    if isinstance(error, SyntaxError):
        path = "".join(traceback.format_exception(error)).split('File "')[-1].split('"')[0]
        return path.split("patience/")[-1] + " is damaged. Install the game again."
    if isinstance(error, MemoryError):
        return "Out of memory."
    if isinstance(error, MISMATCHED):
        return "Something went wrong. If an update was cut short, install the game again."
    return "Something went wrong. Details went to the serial console."


def ask(device: Device, failure: Exception) -> tuple[bool, bool]:
    """Whether to resume the saved game, and whether to use the saves at all."""
    keys = f"{device.a_name}: back to the game\n{device.b_name}: title screen\n"
    keys += device.select_name + ": play unsaved"
    text = _explain(failure) + "\nYour save is kept.\n\n" + keys
    for action, value in ((device.tone, 0), (device.lights, 0), (device.backlight, 70)):
        try:
            action(value)
        except Exception as error:
            print(error)
    try:
        _show(device, text)
    except Exception as error:  # the buttons must work even if drawing is what fails
        print(text, error)
    while True:
        button = device.event()
        if button in (A, B, SELECT):
            device.show(None)
            return button == A, button != SELECT
        time.sleep(0.01)


def _wrapped(text: str, columns: int) -> list[str]:
    lines = []
    for rest in text.split("\n"):
        while len(rest) > columns:
            end = max(rest.rfind(" ", 0, columns + 1), rest.rfind("/", 0, columns) + 1) or columns
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return lines


def _show(device: Device, text: str) -> None:
    dots = unhexlify(COLUMNS)
    font = Bitmap(len(dots) // 5 * _WIDTH, _HEIGHT, 2)
    for number, column in enumerate(dots):
        for y in range(8):
            font[number + number // 5, y + 1] = column >> y & 1
    colours = Palette(2)
    colours[1] = 0xFFFFFF
    display = device.display
    root = Group(scale=display.width // 120)
    columns = (display.width // root.scale - 2) // _WIDTH
    lines = _wrapped(text, columns)
    grid = TileGrid(
        font, pixel_shader=colours, width=columns, height=len(lines), tile_width=_WIDTH, x=2, y=2
    )
    for y, line in enumerate(lines):
        for x, character in enumerate(line):
            grid[x, y] = ord(character) - 32 if " " <= character <= "~" else 0
    root.append(grid)
    display.root_group = root
    display.refresh()
