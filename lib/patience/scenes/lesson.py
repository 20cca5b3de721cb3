"""A lesson's table. It has the game's own buttons, and a play of its own that nothing keeps."""

from __future__ import annotations

from patience import GAMES
from patience.buttons import DOWN, START, A, B
from patience.games.lessons import DONE, opening, step_at, titles
from patience.player.play import practice
from patience.rules.piles import height
from patience.session import Session
from patience.ui.cues import VICTORY
from patience.ui.motion import Option
from patience.ui.note import show_note
from patience.ui.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.play import Play
    from patience.ui.scene import Scene
    from patience.ui.shell import Shell


def enter(shell: Shell, game: int, number: int, way_back: tuple[object, ...]) -> Scene:
    lesson = Lesson(shell, game, number, way_back)
    lesson.show()
    return lesson


class Lesson(Table):
    def __init__(self, shell: Shell, game: int, number: int, way_back: tuple[object, ...]) -> None:
        self._progress = shell.player.progress[game]
        self._name = GAMES[game]
        self._count = len(titles(self._name))
        self._number = number
        self._way_back = way_back
        super().__init__(shell, self._lay_out())

    def _lay_out(self) -> Play:
        session = Session(self._name, 1)
        session.position[:] = opening(self._name, self._number)
        step = step_at(self._name, self._number, session.position)
        assert step
        self._here = step
        self._words = step.prompt
        play = practice(session)
        play.judged = False  # the lesson says when it is over
        return play

    def press(self, button: int) -> None:
        done = self._here.move == DONE
        last = self._number + 1 == self._count
        if button == START or button == B and not self.options or done and last and button == A:
            self.shell.go(*self._way_back)
        elif button == DOWN or not done:
            super().press(button)
        elif button == A:
            self._number += 1
            self.seat(self._lay_out())
            self.show()

    def make(self, moves: list[int]) -> None:
        after = bytearray(self.play.position)
        self.play.rules.play(after, moves[0])
        if step := step_at(self._name, self._number, after):
            self._here = step
            self._words = step.prompt
            super().make(moves)
            if step.move == DONE:
                self._cues.play(VICTORY)
                self._progress.lessons |= 1 << self._number
                self.player.note()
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
        show_note(self.stage, self.view, self._words, marks)
        if move == DONE:
            self.view.unmark()
            more = self._number + 1 < self._count
            self._footer.show_keys("[A] next puzzle  [B] leave" if more else "[A] done")
        else:
            goes_up = self.view.goes_up[self.play.progress.cursor] > 0
            self._footer.show_keys("[B] quit " + self.controls.keys(position), goes_up)
