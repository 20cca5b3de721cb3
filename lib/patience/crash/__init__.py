"""The screen after an unexpected exception. It asks how to start again, so no save is a trap.

It shares no code or file with the game's other screens, since any of those may be what failed.
"""

from __future__ import annotations

import traceback
from binascii import unhexlify

from displayio import Bitmap, Group, Palette, TileGrid

from patience.buttons import SELECT, A, B
from patience.crash.font import COLUMNS
from patience.files import MISMATCHED, DamagedFile, SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.host import Host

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


class CrashScreen:
    def __init__(self, host: Host, failure: Exception) -> None:
        self._host = host
        traceback.print_exception(failure)
        keys = f"{host.a_name}: back to the game\n{host.b_name}: title screen\n"
        text = f"{_explain(failure)}\nYour save is kept.\n\n{keys}{host.select_name}: play unsaved"
        for action, value in ((host.tone, 0), (host.lights, 0), (host.backlight, 70)):
            try:
                action(value)
            except Exception as error:
                print(error)
        try:
            _show(host, text)
        except Exception as error:  # the buttons must work even if drawing is what fails
            print(text, error)

    def step(self) -> tuple[bool, bool] | None:
        """Once it is chosen: whether to resume the saved game, and whether to use saves at all."""
        button = self._host.event()
        return (button == A, button != SELECT) if button in (A, B, SELECT) else None


def _wrapped(text: str, columns: int) -> list[str]:
    lines = []
    for rest in text.split("\n"):
        while len(rest) > columns:
            end = max(rest.rfind(" ", 0, columns + 1), rest.rfind("/", 0, columns) + 1) or columns
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return lines


def _show(host: Host, text: str) -> None:
    dots = unhexlify(COLUMNS)
    font = Bitmap(len(dots) // 5 * _WIDTH, _HEIGHT, 2)
    for number, column in enumerate(dots):
        for y in range(8):
            font[number + number // 5, y + 1] = column >> y & 1
    colours = Palette(2)
    colours[1] = 0xFFFFFF
    display = host.display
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
