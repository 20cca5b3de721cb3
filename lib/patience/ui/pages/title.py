"""The title screen."""

from __future__ import annotations

from patience import GAMES
from patience.drawing.sheets import add_grid, read_sheet
from patience.games import entry
from patience.ui.menu import Item, row
from patience.ui.pages.home import Home


class Title(Home):
    heading = "Pocket Patience"
    keys = "[^_] move  [A] choose"

    def show(self) -> None:
        stage = self.stage
        if not len(stage.table):
            # The hand stays behind the pages that open from here. The panel makes its pocket.
            hand = read_sheet(stage.layout, "title")
            x = (stage.layout.width - hand.width) // 2
            y = max(2, 4 * stage.layout.line_pitch - hand.height * 7 // 8)
            add_grid(stage.table, hand, stage.art.plain, x, y)
        super().show()

    def items(self) -> list[Item]:
        return [self._game_item(game) for game in range(len(GAMES))] + [
            Item("New game", self.new_game),
            Item("How to play", self.how_to_play),
            Item("Statistics", self.statistics),
            Item("Settings", self.settings),
        ]

    def _game_item(self, game: int) -> Item:
        title = entry(GAMES[game]).title
        if self.player.can_resume(game):
            return Item(row(title, "resume"), lambda: self.go.resume(game))
        return Item(title, lambda: self.new_game(game))

    def leave(self, cancelled: bool) -> None:
        if self.player.play:
            self.go.resume(self.player.game)
