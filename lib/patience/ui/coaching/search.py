"""The wait for a review: a bar that fills, which any press stops."""

from __future__ import annotations

from patience.drawing.colours import GOLD, PANEL
from patience.drawing.sheets import add_block
from patience.ui.stack import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator

    from patience.games.advice import Review
    from patience.ui.stack import Stack
    from patience.ui.table import Table


class Search(Screen):
    def __init__(self, stack: Stack, table: Table, found: Callable[[Review], None]) -> None:
        self._stack = stack
        self._table = table
        self._found = found

    def show(self) -> None:
        self._stack.run(self._run())

    def press(self, button: int) -> None:
        self._stack.to_table(True)

    def _run(self) -> Iterator[None]:
        stage = self._stack.stage
        layout = stage.layout
        y = layout.footer_y // 3
        x = layout.width // 12
        width = layout.width - 2 * x
        add_block(stage.overlay, PANEL, 0, y, layout.width, 4 * layout.row)
        stage.text.add(stage.overlay, "Looking back...", stage.text.bright, x, y + layout.row // 2)
        bar = add_block(stage.overlay, GOLD, x, y + 2 * layout.row, 1, layout.row)
        stage.footer.show_keys("Any key stops")
        yield  # so that this is drawn before the coach is loaded
        try:
            for percent in self._search():
                if (filled := 1 + width * percent // 100) != bar.width:
                    bar.width = filled
                yield
        except MemoryError:
            print("The review ran out of memory")
            self._stack.then(self._give_up)

    def _search(self) -> Generator[int, None, None]:
        session = self._table.play.session
        self._found((yield from self._table.game.review(session.start(), session.moves())))

    def _give_up(self) -> None:
        self._stack.to_table()
        self._stack.stage.footer.warn("No memory for a review")
