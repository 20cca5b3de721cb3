"""The buttons that mean the same at every table."""

from __future__ import annotations

from patience import load, unload
from patience.buttons import DOWN, LEFT, RIGHT, SELECT, START, A, B
from patience.ui.table import Table
from patience.ui.trace import option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App
    from patience.ui.hint import Adviser
    from patience.ui.trace import Option
    from patience.ui.view import View


class BaseControls(Table):
    repeats = 1 << LEFT | 1 << RIGHT
    piles: int  # that the cursor visits
    hand = 0  # a pile whose card may go anywhere: while it has one, empty piles are visited too

    def __init__(self, app: App, view: View) -> None:
        super().__init__(app, view)
        self.options: list[Option] = []  # the moves on offer; A makes the chosen one
        self.chosen = 0
        self.suggested = False  # the game offered the move, not the player
        self.wary = False  # the last press was a B that cancelled, so another may be a slip
        self.adviser: Adviser | None = None

    def act(self, button: int) -> None:
        """Handle A, Up or Select."""
        raise NotImplementedError

    def keys(self) -> str:
        raise NotImplementedError

    def press(self, button: int) -> None:
        wary = self.wary
        self.wary = False
        if button == LEFT or button == RIGHT:
            step = 1 if button == RIGHT else -1
            if self.suggested:
                self.footer.dismiss()
                self.rest()
            if self.options:
                self._preview(self.chosen + step)
            else:
                self._move_cursor(step, step)
            return
        if self.footer.message:
            self.footer.dismiss()
        options = self.options
        if options:
            self.options = []
            if button == A:
                if self.suggested:
                    self.app.stage.clear_overlay()
                self.make([options[self.chosen][0]])
                return
            self.rest()
        if button == B:
            if options:
                self.wary = True
            elif wary:
                self.footer.say("[B] again takes back a move")
            else:
                self.undo()
        elif button == START:
            self.app.open("pause")
        elif button == DOWN:
            self.app.open("pile")
        elif button == SELECT and self.ending:
            self.make(self.ending)
        else:
            self.act(button)

    def _move_cursor(self, first: int, step: int) -> None:
        piles = self.piles
        tops = self.view.tops
        cursor = (self.book.cursor + first) % piles
        tries = 0 if self.hand and tops[self.hand] else piles
        while tries and not tops[cursor]:
            cursor = (cursor + step) % piles
            tries -= 1
        self.book.cursor = cursor
        self.view.point(cursor)

    def rest(self) -> None:
        self.options = []
        if self.suggested:
            self.suggested = False
            self.app.stage.clear_overlay()
        self._move_cursor(0, 1)
        self.footer.show_keys("Decided! [SEL] to finish" if self.ending else self.keys())

    def offer(self, moves: list[int], keys: str, suggested: bool = False) -> None:
        session = self.session
        self.options = [option(session.rules, session.position, move) for move in moves]
        self.suggested = suggested
        self.footer.show_keys(keys)
        self._preview(0)

    def _preview(self, chosen: int) -> None:
        chosen = self.chosen = chosen % len(self.options)
        _, source, count, card, target = self.options[chosen]
        self.view.preview(source, count, card, target)

    def consult(self, watch: bool, warn: bool = True) -> None:
        """Ask the coach for a hint, or let it play on."""
        self.adviser = self.adviser or load("ui.hint").Adviser(self)
        assert self.adviser
        self.adviser.start(watch, warn)

    def dismiss_coach(self) -> None:
        """Free its memory."""
        self.adviser = None
        unload("games." + self.session.rules.NAME + ".coach")
        unload("ui.hint")

    def interrupt(self) -> bool:
        super().interrupt()
        return self.adviser is not None and self.adviser.stop()
