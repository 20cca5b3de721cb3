"""The title screen."""

from __future__ import annotations

from patience import GAMES, unload
from patience.buttons import SELECT
from patience.drawing.colours import GOLD
from patience.drawing.sheets import RGB, add_grid, read_sheet
from patience.games import entry
from patience.ui.menu import Item, row
from patience.ui.pages.home import Home
from patience.ui.stack import has_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.sheets import Sheet


_NAME = "Pocket Patience"
_LIBRARY_ROOM = 24_000


class _Font:
    """A sheet of letters in the shape that Label expects of a font, and of its glyphs too."""

    dx = dy = descent = 0

    def __init__(self, sheet: Sheet) -> None:
        self.bitmap = sheet.bitmap
        self.width = sheet.width
        self.height = self.ascent = sheet.height

    def get_bounding_box(self) -> tuple[int, int]:
        return self.width, self.height

    def get_glyph(self, code: int) -> _Font:
        self.tile_index = code - 32
        self.shift_x = self.width if self.tile_index else (self.width - 1) * 2 // 3
        return self


class Title(Home):
    keys = "[A] go  [SEL] next challenge"

    def show(self) -> None:
        stage = self.stage
        if not len(stage.table):
            # The hand stays behind the pages that open from here. The panel makes its pocket.
            hand = read_sheet(stage.layout, "title")
            x = (stage.layout.width - hand.width) // 2
            y = max(2, 3 * stage.layout.line_pitch - hand.height * 7 // 8)
            add_grid(stage.table, hand, stage.art.plain, x, y)
        super().show()
        self.stack.then(self._write_name)

    def _write_name(self) -> None:
        """The library is large, so it lasts only as long as the label: until a page covers that."""
        if self.heading or self.stack.pages[-1] is not self:
            return
        unload("patience.player.standing")
        unload("patience.ui.pages")
        try:
            if has_room(_LIBRARY_ROOM):
                self._add_label()
        except Exception:
            pass  # the owner's copy may be old, or too large to compile
        unload("adafruit_display_text")
        if not len(self.stack.panel.pictures):
            self.heading = _NAME  # which the panel writes in the same letters
            super().show()

    def _add_label(self) -> None:
        from adafruit_display_text.label import Label

        stage = self.stage
        panel = self.stack.panel
        x, y = stage.layout.text_x + 2, (panel.y + panel.top) // 2 + 1
        name = Label(_Font(panel.capitals), text=_NAME, color=RGB[GOLD], x=x, y=y)
        panel.pictures.append(name)

    def items(self) -> list[Item]:
        return [self._game_item(game) for game in range(len(GAMES))] + [
            Item("New game", self.new_game),
            Item("Challenges", self._challenges),
            Item("How to play", self.how_to_play),
            Item("Statistics", self.statistics),
            Item("Settings", self.settings),
        ]

    def _game_item(self, game: int) -> Item:
        title = entry(GAMES[game]).title
        if self.player.can_resume(game):
            return Item(row(title, "resume"), lambda: self.go.resume(game))
        return Item(title, lambda: self.new_game(game))

    def _challenge_game(self) -> int:
        """The one that is chosen, or else the last played; the first if that has no challenges."""
        game = self.index if self.index < len(GAMES) else self.player.game
        return game if entry(GAMES[game]).has_fair_deals else 0

    def _challenges(self) -> None:
        from patience.ui.pages.challenges import Challenges

        self.stack.open(Challenges(self.stack, self.player, self.go, self._challenge_game()))

    def press(self, button: int) -> None:
        if button == SELECT:
            from patience.player.standing import next_challenge
            from patience.ui.pages.starting import start

            game = self._challenge_game()
            challenge = next_challenge(self.player.progress[game])
            start(self.stack, self.player, game, lambda: self.go.challenge(game, challenge))
        else:
            super().press(button)

    def leave(self, cancelled: bool) -> None:
        if self.player.play:
            self.go.resume(self.player.game)
