"""The menu of a game in play."""

from __future__ import annotations

from patience.drawing.layout import FLOATING_COLUMNS
from patience.games.deals import listed
from patience.player.book import CHALLENGE_AT
from patience.player.progress import CHALLENGE, UNDONE
from patience.rules import LOST, PLAYING
from patience.ui.menu import Item, Question, clock, row
from patience.ui.pages.home import Home

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.player import Player
    from patience.storage.saver import Saver
    from patience.ui.places import Places
    from patience.ui.stack import Stack
    from patience.ui.table import Table


class Pause(Home):
    heading = None
    passing = False

    def __init__(
        self, stack: Stack, player: Player, saver: Saver, table: Table, go: Places
    ) -> None:
        super().__init__(stack, player, go)
        self._saver = saver
        self._table = table

    def notes(self) -> list[str]:
        play = self._table.play
        session = play.session
        deal = f"Deal {session.deal}" if session.deal else "Own deal"
        if play.progress.flags & CHALLENGE:
            deal = f"Challenge {play.progress.book[CHALLENGE_AT] + 1}"
        return [
            deal if session.strict else row(deal, "free", FLOATING_COLUMNS),
            row(f"Moves {session.move_count}", clock(play.progress.seconds), FLOATING_COLUMNS),
        ]

    def items(self) -> list[Item]:
        items = []
        status = self._table.play.status
        if status == LOST and self._table.game.has_coach:
            items.append(Item("Why did I lose?", self.go.review))
            if self._is_fair():
                items.append(Item("Watch it won", self.go.show_won))
        elif status == PLAYING and self._table.game.has_coach:
            items.append(Item("Hint", lambda: self.go.coach(watch=False)))
            items.append(Item("Watch the coach", lambda: self.go.coach(watch=True)))
        items += (
            Item("Undo", lambda: self.go.history(-1)),
            Item("Redo", lambda: self.go.history(1)),
            Item("Restart", self._ask_restart),
            Item("New game", self.new_game),
            Item("Controls", self._controls),
            Item("How to play", self.how_to_play),
            Item("Statistics", self.statistics),
            Item("Settings", self.settings),
            Item("Title screen", self.go.title),
        )
        if self._saver.behind:
            items.append(Item("Save now", self._save))
        return items

    def _is_fair(self) -> bool:
        if not self._table.game.has_fair_deals:
            return False
        return listed(self._table.play.rules.NAME, self._table.play.session.deal)

    def _ask_restart(self) -> None:
        text = "Back to the first move\nof this deal. It counts\nas the same game."
        play = self._table.play
        if play.session.move_count and play.medal_after(UNDONE) >= 0:
            from patience.ui.pages.stake import price

            text += "\n" + price(play.medal_after(UNDONE))
        self.stack.open(Question(self.stack, "Restart?", text, "Yes, restart", self._restart))

    def _restart(self) -> None:
        self._table.play.restart()
        self.stack.to_table()

    def _controls(self) -> None:
        self.go.make_room()
        from patience.ui.pages.reader import Reader

        self.stack.open(Reader(self.stack, self._table.play.rules.NAME, "controls"))

    def _save(self) -> None:
        saved = self._saver.flush()
        self.stage.footer.say("Saved" if saved else "Could not save", not saved)
        self.show()
