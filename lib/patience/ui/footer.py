"""The bottom line: what the buttons do, or for a while a message. Also turns text into tiles."""

from __future__ import annotations

from displayio import Group

from patience.ticks import since
from patience.ui.art import add_grid, paint, palette
from patience.ui.colours import GOLD, INK, PALE, PANEL, WHITE
from patience.ui.tiles import KEY_GLYPHS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.boards import Device
    from patience.ui.art import Art

COLUMNS = 26
_TAB = 9
_TAB_STOP = 6
_SPACE = 32
_OPEN = 91
_CLOSE = 93
_REMEMBERED = 4
_MESSAGE_MS = 3000


class Footer:
    def __init__(self, device: Device, art: Art, root: Group) -> None:
        self._device = device
        _, width, height = art.font
        self.x = (device.display.width - COLUMNS * width) // 2
        self.y = device.display.height - height
        self.quiet = palette((PANEL, PALE, GOLD))
        self.bright = palette((PANEL, WHITE, GOLD))
        self._alert = palette((INK + 2, WHITE, WHITE))
        art.add_block(root, PANEL, 0, self.y, device.display.width, height)
        self._line = add_grid(root, art.font, self.quiet, self.x, self.y, COLUMNS)
        self.message = ""
        self.keys = ""
        self._key_tiles = bytearray(COLUMNS)
        self._known: dict[str, bytearray] = {}  # a table goes to and fro between a few lines
        self._warning: list[str] = []  # the line that shows, and those to follow
        self._shown_at = -1

    def tiles(self, text: str) -> bytearray:
        """Text as font tiles. What stands in [brackets] is a button, and comes out gold."""
        text = text.replace("[SEL]", "[" + self._device.select_name + "]")
        text = text.replace("[START]", "[" + self._device.start_name + "]")
        tiles = bytearray()
        shift = -_SPACE
        for code in text.encode():
            if code == _OPEN:
                shift = KEY_GLYPHS - _SPACE
            elif code == _CLOSE:
                shift = -_SPACE
            elif code == _TAB:
                tiles.extend(bytes(_TAB_STOP - len(tiles)))
            else:
                tiles.append(code + shift)
        return tiles[:COLUMNS]

    def show_keys(self, text: str) -> None:
        if text == self.keys:
            return
        self.keys = text
        known = self._known
        if text not in known:
            if len(known) >= _REMEMBERED:
                known.clear()
            known[text] = self.tiles(text + " " * COLUMNS)
        shown = self._key_tiles
        self._key_tiles = known[text]
        if not self.message:
            line = self._line
            index = 0
            for tile in self._key_tiles:
                if tile != shown[index]:
                    line[index] = tile
                index += 1

    def say(self, text: str, alert: bool = False) -> None:
        self.message = text
        self._warning = []
        self._shown_at = -1
        self._line.pixel_shader = self._alert if alert else self.bright
        paint(self._line, self.tiles(text))

    def warn(self, text: str) -> None:
        """Lines that each stay for their whole time, though the player goes on."""
        lines = text.split("\n")
        self.say(lines[0], True)
        self._warning = lines

    def dismiss(self) -> None:
        if self.message and not self._warning:
            self._restore()

    def step(self, now: int) -> bool:
        """Call while there is a message. True if the screen must be refreshed."""
        if self._shown_at < 0:
            self._shown_at = now
        elif since(now, self._shown_at) >= _MESSAGE_MS:
            if len(self._warning) > 1:
                self.warn("\n".join(self._warning[1:]))
            else:
                self._restore()
        else:
            return False
        return True

    def _restore(self) -> None:
        self.message = ""
        self._line.pixel_shader = self.quiet
        paint(self._line, self._key_tiles)
