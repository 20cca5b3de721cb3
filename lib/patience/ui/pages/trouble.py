"""Says what was wrong with the save."""

from __future__ import annotations

from patience.ui.menu import Item, Menu, Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.storage.saver import Saver
    from patience.ui.stack import Stack

_TEXTS = {
    "damaged": "Save damaged\nThe last save was cut\noff or damaged. This is\nthe newest good one.",
    "lost": "Save damaged\nNo good save was found,\nso this is a new start.",
    "unreadable": "Save damaged\nThat game could not be\nreplayed. Statistics\nare kept.",
    "newer": "Newer save\nA newer Pocket Patience\nwrote the save. Install\nit again to open it.",
}


class Trouble(Menu):
    def __init__(self, stack: Stack, saver: Saver, kind: str) -> None:
        super().__init__(stack)
        self._saver = saver
        self._lines = _TEXTS[kind].split("\n")
        self.heading = self._lines.pop(0)

    def notes(self) -> list[str]:
        return self._lines

    def items(self) -> list[Item]:
        if self._saver.locked:
            return [
                Item("Play without saving", self.stack.back),
                Item("Replace the save", self._ask),
            ]
        return [Item("OK", lambda: self.leave(False))]

    def leave(self, cancelled: bool) -> None:
        if not self._saver.locked:
            self._saver.rewrite()
        self.stack.back(cancelled)

    def _ask(self) -> None:
        text = "Its games and statistics\nwill be lost."
        self.stack.open(Question(self.stack, "Replace it?", text, "Yes, replace", self._replace))

    def _replace(self) -> None:
        self._saver.rewrite()
        self.stack.back()
        self.stack.back()
