"""The title screen."""

from __future__ import annotations

from patience import GAMES
from patience.buttons import SELECT
from patience.drawing.banner import add_banner
from patience.drawing.picture import add_picture
from patience.games import entry
from patience.player.progress import ALL, WON, WON_WITH_HELP
from patience.player.standing import can_resume, medals_won
from patience.ui.menu import Item, Menu, row
from patience.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.shell import Shell


def enter(shell: Shell, place: int = -1) -> Scene:
    stage = shell.stage
    stage.clear_table()
    # The hand stays behind the pages that open from here. The panel makes its pocket.
    layout = stage.layout
    add_picture(stage.table, layout, "title", stage.art.plain, layout.width // 2, 2)
    scene = Scene(shell)
    title = Title(scene)
    title.return_to(place if place >= 0 else shell.player.game)
    scene.open(title)
    return scene


class Title(Menu):
    keys = "[A] go  [SEL] next challenge"
    lines = 8  # so that the hand shows, however many games there are

    def notes(self) -> list[str]:
        return [""]  # room for the name

    def show(self) -> None:
        super().show()
        panel = self.scene.panel
        panel.hide_rule()
        layout = self.stage.layout
        base = panel.top + layout.line_pitch // 2
        x = add_banner(self.stage, panel.pictures, "Pocket ", 4, base, layout.width // 120)
        add_banner(self.stage, panel.pictures, "Patience", x - 2, base, 2)

    def items(self) -> list[Item]:
        return [self._game_item(game) for game in range(len(GAMES))] + [
            Item("New game", lambda: self._visit("new game", self.player.game)),
            Item("Challenges", lambda: self._visit("challenges", self._challenge_game())),
            Item("How to play", lambda: self._visit("how to play")),
            Item("Statistics", lambda: self._visit("statistics")),
            Item("Settings", lambda: self._visit("settings")),
        ]

    def _visit(self, page: str, game: int = 0) -> None:
        self.go("pages", page, ("home", self.place()), game)

    def _game_item(self, game: int) -> Item:
        title, progress = entry(GAMES[game]).title, self.player.progress[game]
        medals = f"{medals_won(progress):3}"
        if can_resume(self.player, game):
            return Item(row(title, "resume " + medals + "@"), lambda: self.go("deal", game))
        wins = progress.row(ALL)[WON] + progress.row(ALL)[WON_WITH_HELP]
        wins_text = f"{min(wins, 9999)} won " if wins else ""
        return Item(row(title, wins_text + medals + "@"), lambda: self._visit("new game", game))

    def _challenge_game(self) -> int:
        """The one that is chosen, or else the last played; the first if that has no challenges."""
        game = self.index if self.index < len(GAMES) else self.player.game
        return game if entry(GAMES[game]).deals else 0

    def press(self, button: int) -> None:
        if button == SELECT:
            self._visit("next challenge", self._challenge_game())
        else:
            super().press(button)

    def leave(self, cancelled: bool) -> None:
        if self.player.play:
            self.go("table", "cancelled")
