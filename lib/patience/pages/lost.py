"""A lost game. It gets one line, because the cards explain the loss best."""

from __future__ import annotations

from patience.buttons import DOWN, START, A, B
from patience.player.progress import HELPED, UNDONE
from patience.ui.note import show_note
from patience.ui.scene import SECOND_B, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.scenes.table import GameTable


class Lost(Screen):
    def __init__(self, table: GameTable) -> None:
        self._table = table

    def show(self) -> None:
        table = self._table
        play = table.play
        table.clear_panel()
        table.place_battery()
        deal = f"Deal {play.session.deal}" if play.session.deal else "Own deal"
        text = f"{deal} lost, {play.cards_up} up"
        text = text if len(text) <= table.view.note_columns else deal + " lost"
        show_note(table.stage, table.view, text)
        keys = "[A] Why did I lose?  " if play.game.review else "[START] menu  "
        table.stage.footer.show_keys(keys + "[B] undo")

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
            table.weigh(HELPED, lambda: table.shell.go("look_back"))

    def _undo(self) -> None:
        self._table.undo()
        self._table.close_pages()
