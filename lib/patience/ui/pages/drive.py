"""Says who may write to the drive, and hands it over or takes it back, by a restart."""

from __future__ import annotations

import microcontroller

from patience.boot import lend_drive
from patience.ui.menu import Item, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.storage.saver import Saver
    from patience.ui.stack import Stack

_LENT = "The computer has it, so\nmoves are saved less\noften. Eject it before\nyou take it back."
_OURS = "The game has it, to save\nevery move. Hand it over\nto update or add files."


class DrivePage(Menu):
    heading = "USB drive"

    def __init__(self, stack: Stack, saver: Saver) -> None:
        super().__init__(stack)
        self._saver = saver

    def notes(self) -> list[str]:
        return (_LENT if self._saver.lent else _OURS).split("\n")

    def items(self) -> list[Item]:
        change = "Take it back" if self._saver.lent else "Give it to the computer"
        return [Item("Leave it so", self.stack.back), Item(change, self._change)]

    def _change(self) -> None:
        saver = self._saver
        if not (saver.flush() or saver.locked):
            self.stage.footer.say("Could not save first", True)
        elif saver.lent:
            microcontroller.reset()
        else:
            lend_drive()
            self.stage.footer.say("Start with [SEL] held", True)
