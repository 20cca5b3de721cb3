"""What the buttons do at this table."""

from __future__ import annotations

from patience import GAMES
from patience.ui.pages.reader import Page as Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App


def Page(app: App) -> object:
    return Reader(app, GAMES[app.profile.current] + "-controls")
