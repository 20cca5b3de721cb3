"""A lesson's table. It has the game's own buttons, and a play of its own that nothing keeps."""

from __future__ import annotations

from patience import GAMES
from patience.buttons import DOWN, START, A, B
from patience.games import entry
from patience.games.lessons import DONE, opening, step_at, titles
from patience.player.play import Play
from patience.player.progress import Changes, Progress
from patience.player.settings import DEFAULTS
from patience.rules.piles import height
from patience.session import Session
from patience.ui.cues import VICTORY
from patience.ui.motion import Option
from patience.ui.note import show_note
from patience.ui.stack import PAGE_ROOM, has_room
from patience.ui.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.player import Player
    from patience.ui.cues import Cues
    from patience.ui.places import Places
    from patience.ui.stack import Stack


class _Practice(Play):
    def judge(self) -> None:
        """The lesson says when it is over."""


class Lesson(Table):
    def __init__(
        self, stack: Stack, player: Player, game: int, number: int, cues: Cues, go: Places
    ) -> None:
        self._player = player
        self._name = GAMES[game]
        self._count = len(titles(self._name))
        self._number = number
        super().__init__(stack, entry(self._name), self._lay_out(), cues, go)

    def _lay_out(self) -> Play:
        session = Session(self._name, 1)
        session.position[:] = opening(self._name, self._number)
        step = step_at(self._name, self._number, session.position)
        assert step
        self._here = step
        self._words = step.prompt
        return _Practice(session, Progress(), bytearray(len(DEFAULTS)), Changes())

    def show(self) -> None:
        self._stack.then(self._come_back)

    def _come_back(self) -> None:
        self._stack.free_panel()
        self.bring_back()
        super().show()

    def press(self, button: int) -> None:
        done = self._here.move == DONE
        if button == START or button == B and not self.options:
            self._go.leave_lesson()
        elif button == DOWN:
            self._look()
        elif not done:
            super().press(button)
        elif button == A and self._number + 1 < self._count:
            self._number += 1
            self.seat(self._lay_out())
        elif button == A:
            self._go.leave_lesson()

    def _look(self) -> None:
        self.cover()
        if not has_room(PAGE_ROOM):
            self.put_away()
        from patience.ui.pages.pile import Pile

        self._stack.open(Pile(self._stack, self.play, self.game.shows_unseen))

    def make(self, moves: list[int]) -> None:
        after = bytearray(self.play.position)
        self.play.rules.play(after, moves[0])
        if step := step_at(self._name, self._number, after):
            self._here = step
            self._words = step.prompt
            super().make(moves)
            if step.move == DONE:
                self._cues.play(VICTORY)
                self._player.finish_lesson(GAMES.index(self._name), self._number)
        else:
            self._words = self._here.why
            self.rest()
            self.refuse("Not that one. Try again")

    def rest(self) -> None:
        super().rest()
        position = self.play.position
        move = self._here.move
        marks = []
        if move >= 0:
            option = Option(self.play.rules, position, move)
            marks.append((option.source, height(position, option.source) - option.count))
            if option.card:
                marks.append((option.target, height(position, option.target)))
        show_note(self._stack.stage, self.view, self._words, marks)
        if move == DONE:
            self.view.unmark()
            more = self._number + 1 < self._count
            self._footer.show_keys("[A] next puzzle  [B] leave" if more else "[A] done")
        else:
            goes_up = self.view.goes_up[self.play.progress.cursor] > 0
            self._footer.show_keys("[B] quit " + self._controls.keys(position), goes_up)
