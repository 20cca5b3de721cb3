"""The coach's warning that no win is left, with the way back."""

from __future__ import annotations

from patience.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App


class Page(Menu):
    heading = "No win is left"

    def __init__(self, app: App, undo: int, watch: bool) -> None:
        super().__init__(app)
        self._undo = undo
        self._watch = watch

    def notes(self) -> list[str]:
        return ["The piles block it, no", "matter what comes."]

    def items(self) -> list[str]:
        return [f"Undo {self._undo} move" + ("s" if self._undo > 1 else ""), "Play on anyway"]

    def choose(self, index: int) -> None:
        table = self.app.table
        assert table
        goal = table.session.made - (0 if index else self._undo)
        while table.session.made > goal and table.session.undo():
            self.app.saver.touch()
        self.app.back_to_table()
        if index:
            table.consult(self._watch, False)
