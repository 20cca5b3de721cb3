"""The menu of a game in play."""

from __future__ import annotations

from patience.drawing.layout import FLOATING_COLUMNS
from patience.player.booking import medal_for
from patience.player.progress import ALL_COACHED, CHALLENGE, FINISHED, HELPED, MEDALS, UNDONE
from patience.rules import LOST, PLAYING
from patience.rules.piles import VARIANT
from patience.ui.menu import Item, Menu, Question, clock, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.scenes.table import GameTable


class Pause(Menu):
    heading = None

    def __init__(self, table: GameTable) -> None:
        super().__init__(table)
        self._table = table

    def notes(self) -> list[str]:
        play = self._table.play
        session = play.session
        usual = play.position[VARIANT] == play.game.usual
        deal = play.title
        deal = deal if usual or len(deal + session.variant) < FLOATING_COLUMNS else deal[5:]
        lines = [
            row(deal, "" if usual else session.variant, FLOATING_COLUMNS),
            row(f"Moves {session.move_count}", clock(play.progress.seconds), FLOATING_COLUMNS),
        ]
        if play.progress.flags & (CHALLENGE | FINISHED) == CHALLENGE:
            medal = MEDALS[medal_for(play.progress.flags & ~ALL_COACHED)]
            lines.append("[" + medal.upper() + "] at stake")
        return lines

    def items(self) -> list[Item]:
        table = self._table
        play = table.play
        items = []
        if play.status == LOST and play.game.review:
            items.append(self._costing("Why did I lose?", HELPED, "review"))
            if play.game.deals:
                from patience.games.deals import listed

                if listed(play.game.id, play.session.deal, play.position[VARIANT]):
                    items.append(self._costing("Watch it won", HELPED, "showing"))
        elif play.status == PLAYING and play.game.coach:
            items.append(Item("Hint", lambda: table.weigh(HELPED, table.hint)))
            # In a fresh scene: its code and the menu's would nearly fill the heap.
            items.append(self._costing("Watch the coach", play.coach_playing, "table", "watch"))
        if play.status == PLAYING and play.game.review_so_far and play.session.made:
            items.append(self._costing("I give up. Why?", HELPED, "review"))
        items += (
            Item("Undo", self._history),
            Item("Redo", self._history),
            Item("Restart", self._ask_restart),
        )
        for page in ("New game", "Controls", "How to play", "Statistics", "Settings"):
            items.append(Item(page, self._visit))
        items.append(Item("Title screen", lambda: self.go("home")))
        if table.shell.saver.behind:
            items.append(Item("Save now", self._save))
        return items

    def _costing(self, text: str, flags: int, *where: str) -> Item:
        return Item(text, lambda: self._table.weigh(flags, lambda: self.go(*where)))

    def _visit(self) -> None:
        page = self.chosen.text.lower()
        self.go("pages", page, ("table", "menu", self.place()), self.player.game)

    def _history(self) -> None:
        table, step = self._table, 1 if self.chosen.text == "Redo" else -1
        flags = UNDONE if table.play.session.made else 0
        table.weigh(flags, lambda: self.go("table", "history", step))

    def _ask_restart(self) -> None:
        text = "Back to the first move\nof this deal. It counts\nas the same game."
        play = self._table.play
        if play.session.move_count and play.medal_after(UNDONE) >= 0:
            from patience.pages.stake import price

            text += "\n" + price(play.medal_after(UNDONE))
        self.scene.open(Question(self.scene, "Restart?", text, "Yes, restart", self._restart))

    def _restart(self) -> None:
        self._table.play.restart()
        self.scene.close_pages()

    def _save(self) -> None:
        saved = self.scene.shell.saver.flush()
        self.stage.footer.say("Saved" if saved else "Could not save", not saved)
        self.show()
