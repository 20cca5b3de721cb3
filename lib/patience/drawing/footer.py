"""The bottom line: what the buttons do, or for a while a message."""

from __future__ import annotations

from patience.drawing.colours import INK, PANEL, WHITE
from patience.drawing.layout import COLUMNS
from patience.drawing.sheets import add_block, add_grid, hide, paint, palette
from patience.host import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Group

    from patience.drawing.layout import Layout
    from patience.drawing.text import Text

_REMEMBERED = 6
_MESSAGE_MS = 3000


class Footer:
    def __init__(self, layout: Layout, text: Text, root: Group) -> None:
        self._text = text
        self._alert = palette((INK + 2, WHITE, WHITE))
        add_block(root, PANEL, 0, layout.footer_y, layout.width, layout.letter_height)
        self._line = add_grid(root, text.font, text.quiet, layout.text_x, layout.footer_y, COLUMNS)
        # A layer of its own, since it comes and goes as the cursor moves.
        self._up = text.add(
            root, " " * (COLUMNS - 3) + "[^]up", text.quiet, layout.text_x, layout.footer_y
        )
        self._up.hidden = True
        self._goes_up = False
        self.message = ""
        self.keys = ""
        self._key_tiles = bytearray(COLUMNS)
        self._known: dict[str, bytearray] = {}  # a table goes to and fro between a few lines
        self._warning: list[str] = []  # the line that shows, and those to follow
        self._shown_at = -1

    def show_up(self, goes_up: bool) -> None:
        """Whether to end the line with the button that sends a card up."""
        self._goes_up = goes_up
        if self._up.hidden == goes_up and not self.message:
            self._up.hidden = not goes_up

    def show_keys(self, text: str, goes_up: bool = False) -> None:
        self.show_up(goes_up)
        if text == self.keys:
            return
        self.keys = text
        known = self._known
        if text not in known:
            if len(known) >= _REMEMBERED:
                known.clear()
            known[text] = self._text.tiles(text + " " * COLUMNS)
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
        hide(self._up)
        self._line.pixel_shader = self._alert if alert else self._text.bright
        paint(self._line, self._text.tiles(text))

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
        self._line.pixel_shader = self._text.quiet
        paint(self._line, self._key_tiles)
        self.show_up(self._goes_up)
