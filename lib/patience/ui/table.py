"""A game's table: has its controls turn presses into moves, and keeps its view in step."""

from __future__ import annotations

from patience.buttons import DOWN, LEFT, RIGHT, SELECT, A, B
from patience.drawing.sheets import empty
from patience.rules import PLAYING, WON, source_of
from patience.ui.cues import DEFEAT, FOUNDED, PLACED, REFUSED, UNDONE, VICTORY
from patience.ui.motion import Option, travel
from patience.ui.scene import SECOND_B, Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.player.play import Play
    from patience.rules.controls import Proposal
    from patience.ui.shell import Shell


class Table(Scene):
    repeats = 1 << LEFT | 1 << RIGHT

    def __init__(self, shell: Shell, play: Play) -> None:
        super().__init__(shell)
        self.stage.clear_table()
        self.view = play.game.view(self.stage)
        self.controls = play.game.controls()
        self.options: list[Option] = []  # the moves on offer; A makes the chosen one
        self._chosen = 0
        self._suggested = False  # the game offered the move, not the player
        self._landing = False
        self._footer = self.stage.footer
        self._cues = shell.cues
        self.place_battery()
        self.play = play
        self._covered = b""  # the position that the view showed as a page opened
        self._look_again()

    def _look_again(self) -> None:
        if self.play.position != self._covered:
            self._covered = bytes(self.play.position)
            self.play.judge()
            self.view.redraw(self.play.position)

    def show(self) -> None:
        self.place_battery()
        self._footer.dismiss()
        self._look_again()
        self.rest()
        if self.play.status != PLAYING:
            self.end(False)

    def cover(self) -> None:
        self.view.unmark()
        self._covered = bytes(self.play.position)

    def place_battery(self) -> None:
        self.stage.battery.x, self.stage.battery.y = self.view.battery_at

    def end(self, just_now: bool) -> None:
        """The game is won or lost."""

    def take_back(self) -> None:
        """What B does when there is nothing to cancel."""
        self.undo()

    def look(self) -> None:
        from patience.ui.pile import Pile

        self.open(Pile(self))

    def press(self, button: int) -> None:
        just_cancelled = self.just_cancelled
        self.just_cancelled = False
        if button == LEFT or button == RIGHT:
            self._step(1 if button == RIGHT else -1)
            return
        if self._footer.message:
            self._footer.dismiss()
        options = self.options
        if options and button == A:
            self.drop_offer()
            self.make([options[self._chosen].move])
            return
        if options:
            self.rest()
        play = self.play
        if button == B:
            if options:
                self.just_cancelled = True
            elif just_cancelled:
                self._footer.say(SECOND_B)
            else:
                self.take_back()
        elif button == DOWN:
            self.look()
        elif button == SELECT and play.ending:
            self.make(play.ending)
        else:
            self._follow(self.controls.propose(play.position, play.progress.cursor, button))

    def _follow(self, proposal: Proposal) -> None:
        play = self.play
        moves = proposal.moves
        if proposal.refusal:
            self.refuse(proposal.refusal)
            if moves:
                play.progress.cursor = source_of(moves[0])
                self.offer(moves, proposal.keys, suggested=True)
        elif proposal.keys:
            self.offer(moves, proposal.keys)
        elif reason := play.rules.refusal(play.position, moves[0]):
            self.refuse(reason)
        else:
            self.make(moves)

    def refuse(self, reason: str) -> None:
        self._footer.say(reason, True)
        self._cues.play(REFUSED)

    def _step(self, step: int) -> None:
        if self._suggested:
            self._footer.dismiss()
            self.rest()
        if self.options:
            self._preview(self._chosen + step)
        else:
            cursor = self._move_cursor(step, step)
            self._footer.show_up(self.view.goes_up[cursor] > 0 and not self.play.ending)

    def _move_cursor(self, first: int, step: int) -> int:
        play = self.play
        tries = piles = self.controls.places
        cursor = (play.progress.cursor + first) % piles
        while tries and not self.controls.stops_at(play.position, cursor):
            cursor = (cursor + step) % piles
            tries -= 1
        play.progress.cursor = cursor
        self.view.point(cursor)
        return cursor

    def rest(self) -> None:
        """Show the cursor and what the buttons do, with no move half made."""
        play = self.play
        self.drop_offer()
        cursor = self._move_cursor(0, 1)
        if play.ending:
            self._footer.show_keys("Decided! [SEL] to finish")
        else:
            keys = ("[B] undo " if play.session.made else "") + self.controls.keys(play.position)
            self._footer.show_keys(keys, self.view.goes_up[cursor] > 0)

    def offer(self, moves: list[int], keys: str, suggested: bool = False) -> None:
        self.options = [Option(self.play.rules, self.play.position, move) for move in moves]
        self._suggested = suggested
        self._footer.show_keys(keys)
        self._preview(0)

    def drop_offer(self) -> None:
        self.options = []
        if self._suggested:
            self._suggested = False
            empty(self.stage.overlay)

    def _preview(self, chosen: int) -> None:
        chosen = self._chosen = chosen % len(self.options)
        option = self.options[chosen]
        self.view.preview(option.source, option.count, option.card, option.target)

    def make(self, moves: list[int]) -> None:
        if flight := self.launch(moves):
            self.run(flight, self.land)

    def launch(self, moves: list[int], by_coach: bool = False) -> Iterator[None] | None:
        """Make legal moves at once. Returns their cards' flight, for the caller to run."""
        play = self.play
        before, up_before = bytearray(play.position), play.cards_up
        play.make(moves, by_coach)
        self._cues.play(FOUNDED if play.cards_up > up_before else PLACED)
        self._landing = True
        if self.shell.host.animates:
            return self._fly(before, moves)
        self.land()
        return None

    def _fly(self, before: bytearray, moves: list[int]) -> Iterator[None]:
        yield from travel(self.shell, self.view, self.play.rules, before, moves)
        self.land()

    def land(self) -> bool:
        """Any cards in flight arrive. A press that hurries them acts, unless the game ends."""
        if self._landing:
            self._landing = False
            self.view.draw(self.play.position)
            self.rest()
            if self.play.status != PLAYING:
                self._cues.play(VICTORY if self.play.status == WON else DEFEAT)
                self.end(True)
                return True
        return False

    def undo(self) -> None:
        if self.play.undo():
            self._catch_up(UNDONE)
        else:
            self.refuse("Too far back to undo" if self.play.session.archive else "Nothing to undo")

    def redo(self) -> None:
        if self.play.redo():
            self._catch_up(PLACED)
        else:
            self.refuse("Nothing to redo")

    def _catch_up(self, cue: tuple[int, ...]) -> None:
        self._cues.play(cue)
        self.view.draw(self.play.position)
        if self.pages:
            self.cover()
        else:
            self.rest()
