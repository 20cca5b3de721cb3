"""Says at the start what was wrong with the save, and if a computer has the drive."""

from __future__ import annotations

from patience.ui.menu import Item, Menu, Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.scene import Scene

_TEXTS = {
    "damaged": "Save damaged\nThe last save was cut\noff or damaged. This is\nthe newest good one.",
    "lost": "Save damaged\nNo good save was found,\nso this is a new start.",
    "unreadable": "Save damaged\nThat game could not be\nreplayed. Statistics\nare kept.",
    "newer": "Newer save\nA newer Pocket Patience\nwrote the save. Install\nit again to open it.",
}


def open_notices(scene: Scene) -> None:
    saver = scene.shell.saver
    if saver.saves.lent and not saver.touched:
        from patience.pages.drive import DrivePage

        scene.open(DrivePage(scene))
    if saver.trouble:
        scene.open(Trouble(scene))


class Trouble(Menu):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._saver = scene.shell.saver
        self._lines = _TEXTS[self._saver.trouble].split("\n")
        self.heading = self._lines.pop(0)

    def notes(self) -> list[str]:
        return self._lines

    def items(self) -> list[Item]:
        if self._saver.locked:
            return [
                Item("Play without saving", self.scene.back),
                Item("Replace the save", self._ask),
            ]
        return [Item("OK", lambda: self.leave(False))]

    def leave(self, cancelled: bool) -> None:
        if not self._saver.locked:
            self._saver.rewrite()
        self.scene.back(cancelled)

    def _ask(self) -> None:
        text = "Its games and statistics\nwill be lost."
        self.scene.open(Question(self.scene, "Replace it?", text, "Yes, replace", self._replace))

    def _replace(self) -> None:
        self._saver.rewrite()
        self.scene.back()
        self.scene.back()
