"""Says what was wrong with the save."""

from __future__ import annotations

from patience.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App

_TEXTS = {
    "damaged": "Save damaged\nThe last save was cut\noff or damaged. This is\nthe newest good one.",
    "lost": "Save damaged\nNo good save was found,\nso this is a new start.",
    "unreadable": "Save damaged\nThat game could not be\nreplayed. Statistics\nare kept.",
    "newer": "Newer save\nA newer Pocket Patience\nwrote the save. Install\nit again to open it.",
}


class Page(Menu):
    def __init__(self, app: App, trouble: str) -> None:
        super().__init__(app)
        self._lines = _TEXTS[trouble].split("\n")
        self.heading = self._lines.pop(0)

    def notes(self) -> list[str]:
        return self._lines

    def items(self) -> list[str]:
        return ["Play without saving", "Replace the save"] if self.app.saver.locked else ["OK"]

    def choose(self, index: int) -> None:
        if index:
            text = "Its games and statistics\nwill be lost."
            self.app.open("ask", "Replace it?", text, "Yes, replace", self._replace)
        else:
            self.back()

    def back(self) -> None:
        if not self.app.saver.locked:
            self.app.saver.rewrite()
        self.app.back()

    def _replace(self) -> None:
        self.app.saver.rewrite()
        self.app.back()
        self.app.back()
