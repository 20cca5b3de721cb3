"""Shows a review on the table: each mistake, then the better move, and then any win from there."""

from __future__ import annotations

from patience.buttons import DOWN, LEFT, RIGHT, A, B
from patience.rules import PLAYING
from patience.ui.motion import Option
from patience.ui.note import show_note
from patience.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.games.advice import Mistake, Review
    from patience.player.play import Play
    from patience.ui.shell import Shell


def enter(shell: Shell, review: Review) -> Scene:
    play = shell.player.play
    assert play
    if review.mistakes:
        play.accept_help()
    scene = Reviewing(shell, play, review)
    scene.show()
    return scene


class Reviewing(Scene):
    repeats = 1 << LEFT | 1 << RIGHT

    def __init__(self, shell: Shell, play: Play, review: Review) -> None:
        super().__init__(shell)
        self.stage.clear_table()
        self._view = play.game.view(self.stage)
        self._view.redraw(play.position)
        self._view.unmark()
        self._controls = play.game.controls()
        self._play = play
        self._review = review
        self._session = play.session
        # The win goes on from the first mistake, so that one is then shown last.
        self._mistakes = list(reversed(review.mistakes)) if review.win else review.mistakes
        # A mistake takes two steps, the move made and the better one. A win takes one a move.
        self._steps = 2 * len(review.mistakes) + len(review.win or b"")
        self._step = 0
        self._looking = False  # under the note

    def _mistake(self) -> Mistake:
        return self._mistakes[min(self._step // 2, len(self._mistakes) - 1)]

    def _can_retry(self) -> bool:
        """Where a win is known, only from its start."""
        if self._review.win:
            return self._step >= 2 * len(self._mistakes) - 1
        return self._step % 2 == 1

    def show(self) -> None:
        stage = self.stage
        view = self._view
        stage.battery.x, stage.battery.y = view.battery_at
        if not self._steps:
            show_note(stage, view, "" if self._looking else self._review.verdict)
            stage.footer.show_keys("[_] look  [B] back")
            return
        mistake = self._mistake()
        rules = self._session.rules
        made = list(self._session.moves())
        win = list(self._review.win or ())
        along = self._step + 1 - 2 * len(self._review.mistakes)  # how many of the win are made
        position = self._session.start()
        for move in made[: mistake.number - 1] + win[: max(0, along)]:
            rules.play(position, move)
        view.redraw(position)
        view.unmark()
        if along > 0:
            if rules.status(position) == PLAYING:
                self._preview(position, win[along])
            show_note(stage, view, "" if along < len(win) else "All are up. It could be won!")
            stage.footer.show_keys(f"[<>] {along}/{len(win)}  [A] try again")
        elif self._step % 2:
            words = "Better was\n" + self._preview(position, mistake.better)
            show_note(stage, view, "" if self._looking else words)
            if not self._can_retry():
                keys = "[A] further back  [B] leave"
            elif self._step + 1 == self._steps:
                keys = "[A] try again  [B] leave"
            else:
                keys = "[A] try again  [>] " + ("see it won" if win else "next")
            stage.footer.show_keys(keys)
        else:
            number = self._session.move_count - len(made) + mistake.number
            words = self._preview(position, made[mistake.number - 1])
            show_note(stage, view, "" if self._looking else mistake.reason, mistake.marks)
            stage.footer.show_keys(f"{number}: {words}  [A] more")

    def _preview(self, position: bytearray, move: int) -> str:
        rules = self._session.rules
        option = Option(rules, position, move)
        self._view.preview(option.source, option.count, option.card, option.target)
        return self._controls.words(position, option.source, option.card, option.target)

    def press(self, button: int) -> None:
        self._looking = button == DOWN and not self._looking
        if button == LEFT:
            self._step = max(0, self._step - 1)
        elif button == RIGHT or button == A and self._steps and not self._can_retry():
            self._step = max(0, min(self._steps - 1, self._step + 1))
        elif button != DOWN:
            self._leave(button)
            return
        self.show()

    def _leave(self, button: int) -> None:
        if button == A and self._steps:
            mistake = self._mistake()
            self._play.undo(self._session.made - mistake.number + 1)
            self.shell.go("table", "better", mistake.better)
        else:
            self.shell.go("table", "cancelled" if button == B else "")
