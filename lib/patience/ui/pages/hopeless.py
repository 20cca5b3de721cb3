"""The coach's warning that no win is left, with the way back."""

from __future__ import annotations

from patience.ui.menu import Item, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.play import Play
    from patience.ui.places import Places
    from patience.ui.stack import Stack


class Hopeless(Menu):
    heading = "No win is left"

    def __init__(self, stack: Stack, play: Play, go: Places, undo: int, watch: bool) -> None:
        super().__init__(stack)
        self._play = play
        self._undo = undo
        self._play_on = Item("Play on anyway", lambda: go.coach(watch, warn=False))

    def notes(self) -> list[str]:
        return ["The piles block it, no", "matter what comes."]

    def items(self) -> list[Item]:
        text = f"Undo {self._undo} move" + ("s" if self._undo > 1 else "")
        return [Item(text, self._go_back), self._play_on]

    def _go_back(self) -> None:
        self._play.undo(self._undo)
        self.stack.to_table()
