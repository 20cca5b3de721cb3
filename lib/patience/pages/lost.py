"""A lost game. It stays in view, with one press each for why, again and a new deal."""

from __future__ import annotations

from patience.buttons import DOWN, SELECT, START, UP, A, B
from patience.host import since
from patience.player.progress import CHALLENGE, HELPED, UNDONE
from patience.rules.piles import VARIANT
from patience.ui.note import show_note
from patience.ui.scene import SECOND_B, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.scenes.table import GameTable

_AFTER_THE_TITLE = 13  # letters
_HURRY_MS = 700  # Up and Select were moves a moment ago, so presses this close are not choices


class Lost(Screen):
    def __init__(self, table: GameTable) -> None:
        self._table = table
        self._hurried_at = table.shell.now

    def show(self) -> None:
        table = self._table
        play = table.play
        table.clear_panel()
        table.place_battery()
        gap = " " if len(play.title) + _AFTER_THE_TITLE <= table.view.note_columns else "\n"
        show_note(table.stage, table.view, play.title + " lost" + gap + "[^] again")
        keys = "[A] Why did I lose? " if play.game.review else "[START] menu  "
        table.stage.footer.show_keys(keys + "[SEL] new")

    def press(self, button: int) -> None:
        table = self._table
        table.stage.footer.dismiss()
        just_cancelled, table.just_cancelled = table.just_cancelled, False
        if button == START:
            table.open_menu()
        elif button == DOWN:
            table.look()
        elif button == B and just_cancelled:
            table.stage.footer.say(SECOND_B)
        elif button == B:
            table.weigh(UNDONE, self._undo)
        elif button == A and table.play.game.review:
            table.weigh(HELPED, lambda: table.shell.go("review"))
        elif button == UP or button == SELECT:
            if since(table.shell.now, self._hurried_at) >= _HURRY_MS:
                self._start_over(button == UP)
            self._hurried_at = table.shell.now

    def _undo(self) -> None:
        self._table.undo()
        self._table.close_pages()

    def _start_over(self, again: bool) -> None:
        """A challenge is dealt afresh, since a restart would lower its medal."""
        table = self._table
        play = table.play
        if again and not play.progress.flags & CHALLENGE:
            play.restart()
            table.close_pages()
        else:
            deal = play.session.deal if again else 0
            table.shell.go("deal", table.player.game, deal, play.position[VARIANT])
