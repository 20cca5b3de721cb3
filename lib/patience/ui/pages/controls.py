"""What the buttons do at this table."""

from __future__ import annotations

from patience import GAMES, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App


def Page(app: App) -> object:
    return load("ui.pages.reader").Page(app, GAMES[app.profile.current] + "-controls")
