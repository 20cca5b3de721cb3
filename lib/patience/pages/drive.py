"""Says who may write to the drive, and hands it over or takes it back, by a restart."""

from patience.ui.menu import Item, Menu

_LENT = "The computer has it, so\nmoves are saved less\noften. Eject it before\nyou take it back."
_OURS = "The game has it, to save\nevery move. Hand it over\nto update or add files."


class DrivePage(Menu):
    heading = "USB drive"

    def notes(self) -> list[str]:
        return (_LENT if self.scene.shell.saver.saves.lent else _OURS).split("\n")

    def items(self) -> list[Item]:
        change = "Take it back" if self.scene.shell.saver.saves.lent else "Give it to the computer"
        return [Item("Leave it so", self.scene.back), Item(change, self._change)]

    def _change(self) -> None:
        saver = self.scene.shell.saver
        if saver.flush() or saver.locked:
            saver.saves.restart(lend=not saver.saves.lent)
            self.stage.footer.say("Start with [SEL] held", True)
        else:
            self.stage.footer.say("Could not save first", True)
