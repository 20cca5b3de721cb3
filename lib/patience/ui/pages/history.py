"""Steps back and forth through the game, low enough on the screen to watch the table."""

from __future__ import annotations

from patience.buttons import LEFT, RIGHT, B
from patience.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App


class Page(Menu):
    repeats = 1 << LEFT | 1 << RIGHT
    keys = "[<] undo  [>] redo  [A] done"

    def __init__(self, app: App, redo: bool) -> None:
        super().__init__(app)
        self._step(redo)

    def _step(self, redo: bool) -> None:
        assert self.app.table
        if redo:
            self.app.table.redo()
        else:
            self.app.table.undo()

    def show(self) -> None:
        session = self.app.session
        assert session
        last = session.move_count + len(session.history) - session.made
        self.panel.show(f"Move {session.move_count}/{last}", (), self.keys)

    def press(self, button: int) -> None:
        assert self.app.table
        self.app.stage.footer.dismiss()
        if button == LEFT or button == RIGHT:
            self._step(button == RIGHT)
            self.show()
        else:
            self.app.table.wary = button == B
            self.app.back_to_table()
