"""The wait for a review: a bar that fills, which any press stops."""

from __future__ import annotations

from patience.drawing.colours import GOLD, PANEL
from patience.drawing.sheets import add_block
from patience.rules import PLAYING
from patience.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from patience.ui.shell import Shell


def enter(shell: Shell) -> Scene:
    shell.stage.clear_table()
    scene = LookBack(shell)
    scene.show()
    return scene


class LookBack(Scene):
    def show(self) -> None:
        stage = self.stage
        layout = stage.layout
        y = layout.footer_y // 3
        x = layout.width // 12
        self._width = layout.width - 2 * x
        add_block(stage.overlay, PANEL, 0, y, layout.width, 4 * layout.row)
        stage.text.add(stage.overlay, "Looking back...", stage.text.bright, x, y + layout.row // 2)
        self._bar = add_block(stage.overlay, GOLD, x, y + 2 * layout.row, 1, layout.row)
        stage.footer.show_keys("Any key stops")
        self.run(self._fill())

    def press(self, button: int) -> None:
        self.shell.go("table", "cancelled")

    def _fill(self) -> Iterator[None]:
        for percent in self._search():
            if (filled := 1 + self._width * percent // 100) != self._bar.width:
                self._bar.width = filled
            yield None

    def _search(self) -> Generator[int, None, None]:
        play = self.player.play
        assert play
        look_back = play.game.review_so_far if play.status == PLAYING else play.game.review
        assert look_back
        play.forget_advice()
        review = yield from look_back(play.session.start(), play.session.moves())
        self.shell.go("review", review)
