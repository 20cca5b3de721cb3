"""Steps back and forth through the game, low enough on the screen to watch the table."""

from __future__ import annotations

from patience.buttons import LEFT, RIGHT, B
from patience.ui.menu import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.table import Table


class History(Page):
    repeats = 1 << LEFT | 1 << RIGHT

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._table = table

    def show(self) -> None:
        session = self._table.play.session
        last = session.move_count + len(session.history) - session.made
        heading = f"Move {session.move_count}/{last}"
        self.scene.panel.show(heading, [], "[<] undo  [>] redo  [A] done")

    def across(self, step: int) -> None:
        if step > 0:
            self._table.redo()
        else:
            self._table.undo()
        self.show()

    def press(self, button: int) -> None:
        if button == LEFT or button == RIGHT:
            super().press(button)
        else:
            self.scene.close_pages(button == B)
