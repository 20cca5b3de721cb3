"""The end of a game: for a loss a note that leaves the cards in view, and for a win its figures."""

from __future__ import annotations

from patience.buttons import DOWN, SELECT, START, A, B
from patience.drawing.layout import COLUMNS
from patience.player.book import CHALLENGE_AT
from patience.player.booking import medal
from patience.player.progress import CHALLENGE, HELPED, OPENED, UNDONE
from patience.rules import WON
from patience.ui.menu import Page, clock, row
from patience.ui.note import show_note
from patience.ui.table import SECOND_B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.places import Places
    from patience.ui.stack import Stack
    from patience.ui.table import Table


class Ending(Page):
    def __init__(self, stack: Stack, game: int, table: Table, go: Places) -> None:
        super().__init__(stack)
        self._game = game
        self._table = table
        self._go = go

    def announce(self) -> None:
        if self._table.play.status != WON:
            self.stage.footer.say("No moves left", True)
        elif self.stack.animate:
            from patience.ui.pages.fountain import fountain

            # The last moves are often made in a hurry, so a press only ends it.
            self.stack.run(fountain(self.stage, self.stack.panel.y), lambda: True)

    def show(self) -> None:
        play = self._table.play
        progress = play.progress
        deal = f"Deal {play.session.deal}" if play.session.deal else "Own deal"
        if self._table.returns_to:
            heading = "The coach won" if play.status == WON else "The coach lost"
            self.stack.panel.show(heading, [], "[A] back to your game")
            return
        if play.status != WON:
            self.stack.clear_panel()
            self._table.bring_back()
            # One line, because the cards explain the loss best.
            text = f"{deal} lost, {play.cards_up} up"
            text = text if len(text) <= self._table.view.note_columns else deal + " lost"
            self.stage.battery.x, self.stage.battery.y = self._table.view.battery_at
            keys = "[A] Why did I lose?  " if self._table.game.has_coach else "[START] menu  "
            show_note(self.stage, self._table.view, text)
            self.stage.footer.show_keys(keys + "[B] undo")
            return
        time = "Time " + clock(progress.seconds)
        if progress.flags & HELPED:
            verdict = "With the coach's help"
        elif progress.flags & OPENED:
            time, verdict = "", "Opened from a record"
        else:
            best = "Best time!" if progress.seconds == progress.statistics.best_seconds else ""
            verdict = row(f"Streak {progress.statistics.streak}", best)
        if progress.flags & CHALLENGE:
            challenge = progress.book[CHALLENGE_AT]
            won = ("", "[BRONZE]", "[SILVER]", "[GOLD]")[medal(progress.book, challenge)]
            deal = row(f"Challenge {challenge + 1}", won, COLUMNS)
        lines = [deal, row(f"{play.session.move_count} moves", time), verdict]
        if self._table.game.has_fair_deals:
            lines.append("[SEL] next challenge")
        keys = "[A] new [B] undo [START] menu"
        self.stack.panel.show("You won!", [" " + line for line in lines], keys)

    def press(self, button: int) -> None:
        play = self._table.play
        self.stage.footer.dismiss()
        just_cancelled, self._table.just_cancelled = self._table.just_cancelled, False
        if self._table.returns_to:
            self.stack.to_table(button == B)
        elif button == START:
            self._go.menu()
        elif button == B and just_cancelled:
            self.stage.footer.say(SECOND_B)
        elif button == B:
            self._go.weigh(UNDONE, self._undo)
        elif play.status == WON:
            if button == A:
                self._go.deal(self._game, 0, play.session.strict)
            elif button == SELECT and self._table.game.has_fair_deals:
                from patience.player.standing import next_challenge

                self._go.challenge(self._game, next_challenge(play.progress))
        elif button == DOWN:
            self._go.pile()
        elif button == A and self._table.game.has_coach:
            self._go.review()

    def _undo(self) -> None:
        self._table.undo()
        self.stack.to_table()
