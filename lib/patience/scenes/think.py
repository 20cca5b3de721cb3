"""The coach thinks of a move. The table's layers stay on the screen, but its code is gone."""

from __future__ import annotations

from patience.buttons import RIGHT, A
from patience.host import since
from patience.player.consulting import consult
from patience.ui.scene import PAUSED, Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.ui.shell import Shell

_DOT_MS = 250
_LONG = 4  # dots, after which it shows how far the search has come


def enter(shell: Shell, then: str, watching: int = 0) -> Scene:
    """It returns to the table with these two."""
    scene = Think(shell, then, watching)
    scene.show()
    return scene


class Think(Scene):
    def __init__(self, shell: Shell, then: str, watching: int) -> None:
        super().__init__(shell)
        self._then = then
        self._watching = watching
        self._thought = self._think()

    def show(self) -> None:
        self._say("")
        self.run(self._thought)

    def _say(self, progress: str) -> None:
        keys = " any key stops" if self._then == "hint" else " [A] pause"
        self.stage.footer.show_keys("Thinking" + (progress + "    ")[:4] + keys)

    def _think(self) -> Iterator[None]:
        shell = self.shell
        play = shell.showing or self.player.play
        assert play
        start = shell.now
        for percent in consult(play):
            dots = since(shell.now, start) // _DOT_MS
            self._say(f" {percent}%" if percent and dots > _LONG else "." * (dots % 4))
            yield None
        shell.go("table", self._then, self._watching)

    def press(self, button: int) -> None:
        if self._then == "watch" and button in (A, RIGHT):
            self._watching = self._watching | PAUSED if button == RIGHT else self._watching ^ PAUSED
            self.show()
        else:
            self.shell.go("table", "cancelled")
