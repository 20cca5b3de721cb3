"""The menu of a game in play."""

from patience import title_of
from patience.rules import PLAYING
from patience.ui.menu import Menu, clock, row

_PAGES = {
    "Restart": "restart",
    "New game": "new_game",
    "Controls": "controls",
    "How to play": "rules",
    "Statistics": "statistics",
    "Settings": "settings",
}


class Page(Menu):
    def notes(self) -> list[str]:
        table = self.app.table
        assert table
        session = table.session
        self.heading = title_of(self.app.profile.current)
        deal = f"Deal {session.deal}" if session.deal else "Own deal"
        return [
            row(deal, "strict" if session.strict else "free"),
            row(f"Moves {session.move_count}", "Time " + clock(table.book.seconds)),
        ]

    def items(self) -> list[str]:
        assert self.app.table
        names = ["Hint", "Watch the coach"] if self.app.table.status == PLAYING else []
        names += ["Undo", "Redo", "Restart", "New game", "Controls", "How to play"]
        names += ["Statistics", "Settings", "Title screen"]
        self._names = names + ["Save now"] if self.app.saver.behind else names
        return self._names

    def choose(self, index: int) -> None:
        app = self.app
        assert app.table
        name = self._names[index]
        if name in _PAGES:
            app.open(_PAGES[name])
        elif name == "Title screen":
            app.then(app.show_title)
        elif name == "Save now":
            saved = app.saver.flush()
            app.stage.footer.say("Saved" if saved else "Could not save", not saved)
            self.show()
        elif name in ("Undo", "Redo"):
            app.open("history", name == "Redo")
        else:
            app.back_to_table()
            app.table.consult(name != "Hint")
