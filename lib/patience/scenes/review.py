"""Shows a review on the table, a sentence at a time, and then any win that it found.

What was stuck needs no search, so it comes first, and `look_back` brings the rest.
"""

from __future__ import annotations

from patience.buttons import DOWN, LEFT, RIGHT, A, B
from patience.games.story import lesson, stuck
from patience.player.following import follow
from patience.rules import NO_MOVE
from patience.ui.motion import Option
from patience.ui.note import show_note
from patience.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.games.advice import Review
    from patience.games.story import Point
    from patience.player.play import Play
    from patience.ui.shell import Shell


def enter(shell: Shell, review: Review | None = None) -> Scene | None:
    play = shell.player.play
    assert play
    scene = Reviewing(shell, play, review)
    if not scene.points:
        shell.go("look_back")
        return None
    if review and review.mistakes:
        play.accept_help()
    scene.show()
    return scene


class Reviewing(Scene):
    repeats = 1 << LEFT | 1 << RIGHT

    def __init__(self, shell: Shell, play: Play, review: Review | None) -> None:
        super().__init__(shell)
        self.stage.clear_table()
        self._view = play.game.view(self.stage)
        self._play = play
        self._review = review
        session = play.session
        self._position, self._moves = bytearray(play.position), session.moves()
        self._notes = bytearray(session.notes)  # of the moves that led to `_position`
        self._win = review and review.win or ()
        self._along = 0  # how many of its moves are made
        first = session.move_count - session.made + 1
        self.points: list[Point] = []
        if not review:
            self.points = stuck(play.game, session.start(), self._moves, first)
        elif not review.mistakes:
            self.points = [(review.verdict, (), session.made, NO_MOVE)]
        for mistake in review.mistakes if review else ():
            self._go_to(mistake.number - 1)
            self.points += lesson(play.game, self._position, mistake, first, bool(self._win))
        self._step = 0
        self._looking = False  # under the note

    def _go_to(self, made: int, along: int = 0) -> None:
        """To the position after that many of the game's moves, and then of the win's."""
        rules, position, notes = self._play.rules, self._position, self._notes
        while self._along > along or len(notes) - self._along > made:
            move = self._win[self._along - 1] if self._along else self._moves[len(notes) - 1]
            self._along -= self._along > 0
            rules.take_back(position, move, notes[-1])
            notes[-1:] = b""
        while len(notes) < made + along:
            move = self._moves[len(notes)] if len(notes) < made else self._win[self._along]
            self._along += len(notes) >= made
            notes.append(rules.play(position, move))

    def show(self) -> None:
        stage, view, points = self.stage, self._view, self.points
        stage.battery.x, stage.battery.y = view.battery_at
        along = max(0, self._step + 1 - len(points))
        text, marks, made, move = points[self._step - along]
        self._go_to(made, along)
        keys = "[A] try it  [B] leave"
        if along:
            more = along < len(self._win)
            text, marks = "" if more else "All are up. It could be won!", ()
            move = self._win[along] if more else NO_MOVE
            keys = f"[<>] {along}/{len(self._win)}  [A] try it"
        elif move == NO_MOVE:
            done = self._review and not self._review.mistakes
            keys = "[_] look  [B] back" if done else "[A] more  [_] look  [B] leave"
        elif self._win or self._step + 1 < len(points):
            keys = "[A] try it  [>] " + ("see it won" if self._win else "another")
        view.redraw(self._position)
        view.unmark()
        if move != NO_MOVE:
            option = Option(self._play.rules, self._position, move)
            view.preview(option.source, option.count, option.card, option.target)
        show_note(stage, view, "" if self._looking else text, marks)
        stage.footer.show_keys(keys)

    def press(self, button: int) -> None:
        self._looking = button == DOWN and not self._looking
        _, _, made, better = self.points[min(self._step, len(self.points) - 1)]
        last = len(self.points) + len(self._win) - 1
        if button == A and better != NO_MOVE:
            self._play.undo(len(self._moves) - made)
            follow(self._play, self._win)
            self.shell.go("table", "better", better)
        elif button == LEFT:
            self._step = max(0, self._step - 1)
        elif button in (A, RIGHT) and self._step < last:
            self._step += 1
        elif button in (A, RIGHT) and not self._review:
            self.shell.go("look_back")
        elif button not in (DOWN, RIGHT):
            self.shell.go("table", "cancelled" if button == B else "")
        self.show()
