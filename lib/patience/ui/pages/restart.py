"""Asks before going back to the deal."""

from __future__ import annotations

from patience.ui.pages.ask import Page as Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App


def Page(app: App) -> object:
    session = app.session
    assert session

    def restart() -> None:
        session.restart()
        app.saver.touch()
        app.back_to_table()

    text = "Back to the first move\nof this deal. It counts\nas the same game."
    return Question(app, "Restart?", text, "Yes, restart", restart)
