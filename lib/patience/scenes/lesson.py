"""A guided opening or a puzzle. It has the game's own buttons, and takes only the right moves."""

from __future__ import annotations

from patience import GAMES
from patience.buttons import DOWN, START, A, B
from patience.games.lessons import DONE, step_at, titles
from patience.rules.piles import height
from patience.ui.cues import VICTORY
from patience.ui.lesson import LessonTable
from patience.ui.motion import Option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.scene import Scene
    from patience.ui.shell import Shell


def enter(shell: Shell, game: int, number: int, way_back: tuple[object, ...]) -> Scene | None:
    if number + 1 == len(titles(GAMES[game])):
        shell.go("practice", game, number, way_back)
        return None
    lesson = Lesson(shell, game, number, way_back, False)
    lesson.words = lesson.heading + lesson.here.prompt
    lesson.show()
    return lesson


class Lesson(LessonTable):
    words = ""

    def press(self, button: int) -> None:
        done = self.here.move == DONE
        if button == START or button == B and not self.options:
            self.leave(button == START)
        elif button == DOWN or not done:
            super().press(button)
        elif button == A:
            self.shell.go("lesson", self.game, self.number + 1, self.way_back)

    def make(self, moves: list[int]) -> None:
        after = bytearray(self.play.position)
        self.play.rules.play(after, moves[0])
        if step := step_at(GAMES[self.game], self.number, after):
            self.here = step
            self.words = step.prompt
            super().make(moves)
            if step.move == DONE:
                self._cues.play(VICTORY)
                self.book()
        else:
            self.words = self.here.why
            self.rest()
            self.refuse("Not that one. Try again")

    def rest(self) -> None:
        super().rest()
        position = self.play.position
        move = self.here.move
        marks = []
        if move >= 0:
            option = Option(self.play.rules, position, move)
            marks.append((option.source, height(position, option.source) - option.count))
            if option.card:
                marks.append((option.target, height(position, option.target)))
        if move == DONE:
            self.view.unmark()
            self._footer.show_keys("[A] next lesson  [B] leave")
        else:
            goes_up = self.view.goes_up[self.play.progress.cursor] > 0
            self._footer.show_keys("[B] quit " + self.controls.keys(position), goes_up)
        self.tell(self.words, marks)
