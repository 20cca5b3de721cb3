"""A game's last lesson: a whole easy deal, in which the coach speaks only before a bad move."""

from __future__ import annotations

from patience.buttons import START, A, B
from patience.rules import NO_MOVE, PLAYING, WON
from patience.ui.lesson import LessonTable
from patience.ui.note import show_note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.scene import Scene
    from patience.ui.shell import Shell


def enter(shell: Shell, game: int, number: int, way_back: tuple[object, ...]) -> Scene:
    scene = Practice(shell, game, number, way_back, True)
    scene.show()
    scene.tell(scene.heading + scene.here.prompt)
    return scene


class Practice(LessonTable):
    _warned = NO_MOVE  # the last move that was cautioned against, which is made if asked again

    def press(self, button: int) -> None:
        status = self.play.status
        if button == START or status == WON:
            self.leave(status != WON)
        elif button == A and status != PLAYING:
            self.shell.go("practice", self.game, self.number, self.way_back)
        elif button == B or status == PLAYING:
            show_note(self.stage, self.view, "")
            super().press(button)

    def make(self, moves: list[int]) -> None:
        play = self.play
        assert play.game.caution
        heeded = moves[0] == self._warned or moves == play.ending
        caution = None if heeded else play.game.caution(play.position, moves[0])
        self._warned = moves[0] if caution else NO_MOVE
        if caution:
            self.offer(moves, "[A] do it anyway  [B] no", suggested=True)
            show_note(self.stage, self.view, *caution)
        else:
            super().make(moves)

    def end(self, just_now: bool) -> None:
        self.view.unmark()
        if self.play.status == WON:
            self.book()
            self.tell(self.here.why)
            self._footer.show_keys("[A] done")
        else:
            self.tell("No move is left.")
            self._footer.show_keys("[A] again  [B] undo")
