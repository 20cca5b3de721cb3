"""The end of a game, with undo and a new game each a press away."""

from __future__ import annotations

from patience.buttons import START, A, B
from patience.profile import HELPED, OPENED
from patience.rules import WON
from patience.ui.menu import Menu, clock, row
from patience.ui.pages.celebration import fountain
from patience.ui.pages.dealer import deal_new

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App


class Page(Menu):
    repeats = 0
    # A and Select make the last moves, often in a hurry, so neither may end the game for good.
    keys = "[START] new [B] undo [A] menu"

    def __init__(self, app: App, just_now: bool = False) -> None:
        super().__init__(app)
        assert app.table
        self._table = app.table
        if just_now and app.table.status == WON and app.animate:
            app.task = fountain(app.stage)

    def show(self) -> None:
        session = self._table.session
        book = self._table.book
        won = self._table.status == WON
        time = "Time " + clock(book.seconds)
        moves = f"{session.move_count} moves"
        lines = [row(moves, time)]
        if not won:
            places = session.rules.FOUNDATIONS
            up = session.position[places[-1] + 1] - session.position[places[0]]
            lines = [f"{up} of {session.rules.CARDS} cards went up."]
        elif book.flags & HELPED:
            lines.append("Won with the coach's help")
        elif book.flags & OPENED:
            lines = [moves, "Opened from a record"]
        else:
            best = "Best time!" if book.seconds == book.best_seconds else ""
            streak = f"Streak {book.streak}"
            lines.append(row(streak, best))
        tiles = [self.app.stage.footer.tiles(" " + line) for line in lines]
        self.panel.show("You won!" if won else "No moves left", tiles, self.keys)

    def press(self, button: int) -> None:
        app = self.app
        if button == START:
            app.then(deal_new, app, app.game, 0, self._table.session.strict)
        elif button == B:
            self._table.undo()
            app.back_to_table()
        elif button == A:
            app.open("pause")
        elif self._table.status != WON:
            app.open("pile")
