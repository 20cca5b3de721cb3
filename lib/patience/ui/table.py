"""A game's table: makes the moves that its controls propose, and keeps screen and save in step."""

from __future__ import annotations

from patience.rules import NO_MOVE, PLAYING, WON
from patience.ui.cues import DEFEAT, FOUNDED, PLACED, REFUSED, UNDONE, VICTORY
from patience.ui.motion import travel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App
    from patience.profile import Book
    from patience.ui.view import View


class Table:
    repeats: int

    def __init__(self, app: App, view: View) -> None:
        self.app = app
        self.view = view
        self.footer = app.stage.footer
        self.status = PLAYING
        self.ending: list[int] = []  # the moves that finish a decided game
        self._landing = False
        app.stage.show_table(view)

    def press(self, button: int) -> None:
        raise NotImplementedError

    def rest(self) -> None:
        """Show the cursor and what the buttons do, with no move half made."""
        raise NotImplementedError

    def enter(self, book: Book) -> None:
        assert book.session
        self.book = book
        self.session = book.session
        self.footer.dismiss()
        self.view.redraw(book.session.position)
        self.review()
        if self.status != PLAYING:
            self.app.open("ending")

    def review(self) -> None:
        """Catch up with an undo or a redo, which are not animated."""
        self._judge()
        self.view.draw(self.session.position)
        if not self.app.pages:
            self.rest()

    def _judge(self) -> None:
        session = self.session
        status = self.status = session.rules.status(session.position)
        self.ending = session.rules.finish(session.position) if status == PLAYING else []

    def refuse(self, reason: str) -> None:
        self.footer.say(reason, True)
        self.app.cues.play(REFUSED)

    def attempt(self, move: int) -> bool:
        reason = self.session.rules.refusal(self.session.position, move)
        if reason:
            self.refuse(reason)
        else:
            self.make([move])
        return not reason

    def make(self, moves: list[int]) -> None:
        """Make legal moves, and any safe ones after them, as one step of the history."""
        app = self.app
        session = self.session
        rules = session.rules
        position = session.position
        before = bytearray(position)
        automatic = False
        for move in moves:
            session.play(move, automatic)
            automatic = True
        while app.profile.automatic:
            move = rules.safe_move(position)
            if move == NO_MOVE:
                break
            session.play(move, True)
            moves.append(move)
        self._judge()
        self.book.moved(self.status)
        app.saver.touch(self.status != PLAYING)
        first = rules.FOUNDATIONS[0]
        last = rules.FOUNDATIONS[-1] + 1
        founded = position[last] - position[first] > before[last] - before[first]
        app.cues.play(FOUNDED if founded else PLACED)
        self._landing = True
        if app.animate:
            app.task = travel(self, before, moves)
        else:
            self.land()

    def land(self) -> None:
        """The cards of the last move have arrived."""
        self._landing = False
        self.view.draw(self.session.position)
        self.rest()
        if self.status != PLAYING:
            self.app.cues.play(VICTORY if self.status == WON else DEFEAT)
            self.app.open("ending", True)

    def interrupt(self) -> bool:
        """A press has ended the app's task. True if that is all it should do."""
        if self._landing:
            self.land()
        return False

    def undo(self) -> None:
        if self.session.undo():
            self.app.cues.play(UNDONE)
            self.app.saver.touch()
            self.review()
        else:
            self.refuse("Too far back to undo" if self.session.archive else "Nothing to undo")

    def redo(self) -> None:
        if self.session.redo():
            self.app.cues.play(PLACED)
            self.review()
            self.book.moved(self.status)
            self.app.saver.touch(self.status == WON)
        else:
            self.refuse("Nothing to redo")
