"""A menu with the items that the title screen and the game's own menu share."""

from __future__ import annotations

from patience.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.player import Player
    from patience.ui.places import Places
    from patience.ui.stack import Stack


class Home(Menu):
    def __init__(self, stack: Stack, player: Player, go: Places) -> None:
        super().__init__(stack)
        self.player = player
        self.go = go

    def new_game(self, game: int = -1) -> None:
        self.go.make_room()
        from patience.ui.pages.new_game import NewGame

        game = game if game >= 0 else self.player.game
        self.stack.open(NewGame(self.stack, self.player, self.go, game))

    def how_to_play(self) -> None:
        self.go.make_room()
        from patience.ui.pages.reader import HowToPlay

        self.stack.open(HowToPlay(self.stack, self.player, self.go))

    def statistics(self) -> None:
        self.go.make_room()
        from patience.ui.pages.statistics import StatisticsPage

        self.stack.open(StatisticsPage(self.stack, self.player, self.go))

    def settings(self) -> None:
        self.go.make_room()
        from patience.ui.pages.settings import SettingsPage

        self.stack.open(SettingsPage(self.stack, self.player, self.go))
