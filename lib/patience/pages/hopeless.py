"""The coach's warning that no win is left, with the way back."""

from __future__ import annotations

from patience.ui.menu import Item, Menu
from patience.ui.scene import UNWARNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.scenes.table import GameTable


class Hopeless(Menu):
    heading = "No win is left"

    def __init__(self, table: GameTable, undo: int, watching: bool) -> None:
        super().__init__(table)
        self._table = table
        self._undo = undo
        self._watching = watching

    def notes(self) -> list[str]:
        return ["The piles block it, no", "matter what comes."]

    def items(self) -> list[Item]:
        text = f"Undo {self._undo} move" + ("s" if self._undo > 1 else "")
        return [Item(text, self._go_back), Item("Play on anyway", self._play_on)]

    def _go_back(self) -> None:
        self._table.play.undo(self._undo)
        self._table.close_pages()

    def _play_on(self) -> None:
        if self._watching:
            self._table.watch(UNWARNED)
        else:
            self._table.hint(warn=False)
