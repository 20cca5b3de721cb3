"""What the tables of all lessons share. Each has a play of its own, which nothing keeps."""

from __future__ import annotations

from patience import GAMES
from patience.drawing.tint import tint
from patience.games.lessons import opening, step_at, titles
from patience.player.play import practice
from patience.session import Session
from patience.ui.menu import Question
from patience.ui.note import show_note, wrapped
from patience.ui.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.games.advice import Marks
    from patience.ui.shell import Shell


class LessonTable(Table):
    def __init__(
        self, shell: Shell, game: int, number: int, way_back: tuple[object, ...], whole: bool
    ) -> None:
        """A `whole` deal is played as any other. In the rest, the lesson says when it is over."""
        self.game, self.number, self.way_back = game, number, way_back
        name = GAMES[game]
        self.heading = "[" + titles(name)[number].upper() + "]\n" if number else ""
        session = Session(name, 1)
        session.position[:] = opening(name, number)
        step = step_at(name, number, session.position)
        assert step
        self.here = step
        play = practice(session, whole)
        play.judged = whole
        super().__init__(shell, play)

    def tell(self, words: str, marks: Marks = ()) -> None:
        y = show_note(self.stage, self.view, words, marks)
        for line in wrapped(words, self.view.note_columns) if y >= 0 else ():
            tint(self.stage, line, y)
            y += self.stage.layout.letter_height + 1

    def book(self) -> None:
        self.player.progress[self.game].lessons |= 1 << self.number
        self.player.note()

    def leave(self, ask: bool = False) -> None:
        if ask:
            self.drop_offer()
            text = "You can come back to it\nunder How to play."
            self.open(Question(self, "Leave lesson?", text, "Yes, leave", self.leave))
        else:
            self.shell.go(*self.way_back)
