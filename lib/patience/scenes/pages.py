"""A page from a menu, and those that it opens. Whatever lay on the table stays behind them."""

from __future__ import annotations

from patience import GAMES
from patience.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.shell import Shell


class Pages(Scene):
    def __init__(self, shell: Shell, way_back: tuple[object, ...]) -> None:
        super().__init__(shell)
        self.way_back = way_back

    def show(self) -> None:
        self.shell.go(*self.way_back)


def enter(shell: Shell, page: str, way_back: tuple[object, ...], game: int = 0) -> Scene:
    """`way_back` is where to go when the page closes."""
    scene = Pages(shell, way_back)
    if page == "new game":
        from patience.pages.new_game import NewGame

        scene.open(NewGame(scene, game))
    elif page == "challenges":
        from patience.pages.challenges import Challenges

        scene.open(Challenges(scene, game))
    elif page == "next challenge":
        from patience.pages.starting import start_challenge
        from patience.player.standing import next_challenge

        start_challenge(scene, game, next_challenge(shell.player.progress[game]))
    elif page == "how to play":
        from patience.pages.reader import HowToPlay

        scene.open(HowToPlay(scene, way_back[0] == "table"))
    elif page == "controls":
        from patience.pages.reader import Reader

        scene.open(Reader(scene, GAMES[game], "controls"))
    elif page == "statistics":
        from patience.pages.statistics import StatisticsPage

        scene.open(StatisticsPage(scene))
    elif page == "settings":
        from patience.pages.settings import SettingsPage

        scene.open(SettingsPage(scene))
    else:
        from patience.pages.trouble import open_notices

        open_notices(scene)
    return scene
