"""A game's table: has its controls turn presses into moves, and keeps its view in step."""

from __future__ import annotations

import gc

from patience import unload
from patience.buttons import DOWN, LEFT, RIGHT, SELECT, START, A, B
from patience.drawing.sheets import empty
from patience.player.progress import UNDONE as TAKEN_BACK
from patience.rules import PLAYING, WON, source_of
from patience.ui.cues import DEFEAT, FOUNDED, PLACED, REFUSED, UNDONE, VICTORY
from patience.ui.motion import Option, travel
from patience.ui.stack import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.games.controls import Proposal
    from patience.games.game import Game
    from patience.player.play import Play
    from patience.ui.cues import Cues
    from patience.ui.places import Places
    from patience.ui.stack import Stack

SECOND_B = "[B] again takes back a move"


class Table(Screen):
    repeats = 1 << LEFT | 1 << RIGHT

    def __init__(self, stack: Stack, game: Game, play: Play, cues: Cues, go: Places) -> None:
        self.game = game
        self.play = play
        self.returns_to: Play | None = None  # the player's own, while the coach shows a win
        self.view = game.view(stack.stage)
        self.laid_out = True  # False while the view is put away
        self.cramped = False  # the heap has no room for the coach beside the view
        self.plans: dict[str, object] = {}  # the coach's attributes, which outlast its code
        self.options: list[Option] = []  # the moves on offer; A makes the chosen one
        self._chosen = 0
        self._suggested = False  # the game offered the move, not the player
        self._landing = False
        self._covered = b""  # the position that the view showed as a page opened
        self._controls = game.controls()
        self._stack = stack
        self._footer = stack.stage.footer
        self._cues = cues
        self._go = go

    def show(self) -> None:
        if self.returns_to:
            self.play, self.returns_to = self.returns_to, None
            self.plans = {}
            self._covered = b""
        if not self.laid_out:
            self._stack.then(self._return)
            return
        battery = self._stack.stage.battery
        battery.x, battery.y = self.view.battery_at
        self._footer.dismiss()
        if self.play.position != self._covered:
            self.play.judge()
            self.view.redraw(self.play.position)
        self.rest()
        if self.play.status != PLAYING:
            self._go.ending(False)

    def _return(self) -> None:
        self._stack.free_pages()
        self._go.make_room()
        self.bring_back()
        self.show()

    def cover(self) -> None:
        if self.laid_out:
            self.view.unmark()
        self._covered = bytes(self.play.position)

    def seat(self, play: Play) -> None:
        if play is not self.play:
            self.plans = {}
        self.play = play
        self.just_cancelled = False
        self._covered = b""
        self.bring_back()
        self.show()

    def put_away(self) -> None:
        """Free the view's memory."""
        if self.laid_out:
            self.laid_out = False
            self._stack.stage.clear_table()
            self.view = None  # type: ignore[assignment]  # the firmware's `del` would not free it
            unload("patience.games." + self.play.rules.NAME + ".view")
            gc.collect()

    def bring_back(self) -> None:
        if not self.laid_out:
            gc.collect()
            self.view = self.game.view(self._stack.stage)
            self.view.redraw(self.play.position)
            self.laid_out = True
            self._stack.stage.repaint()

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
            self._drop_offer()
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
            elif play.session.made and play.medal_after(TAKEN_BACK) >= 0:
                self._go.weigh(TAKEN_BACK, self.undo)
            else:
                self.undo()
        elif button == START:
            self._go.menu()
        elif button == DOWN:
            self._go.pile()
        elif button == SELECT and play.ending:
            self.make(play.ending)
        else:
            self._follow(self._controls.propose(play.position, play.progress.cursor, button))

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
        tries = piles = play.rules.PILES
        cursor = (play.progress.cursor + first) % piles
        while tries and not self._controls.stops_at(play.position, cursor):
            cursor = (cursor + step) % piles
            tries -= 1
        play.progress.cursor = cursor
        self.view.point(cursor)
        return cursor

    def rest(self) -> None:
        """Show the cursor and what the buttons do, with no move half made."""
        play = self.play
        self._drop_offer()
        cursor = self._move_cursor(0, 1)
        if play.ending:
            self._footer.show_keys("Decided! [SEL] to finish")
        else:
            keys = ("[B] undo " if play.session.made else "") + self._controls.keys(play.position)
            self._footer.show_keys(keys, self.view.goes_up[cursor] > 0)

    def offer(self, moves: list[int], keys: str, suggested: bool = False) -> None:
        self.options = [Option(self.play.rules, self.play.position, move) for move in moves]
        self._suggested = suggested
        self._footer.show_keys(keys)
        self._preview(0)

    def _drop_offer(self) -> None:
        self.options = []
        if self._suggested:
            self._suggested = False
            empty(self._stack.stage.overlay)

    def _preview(self, chosen: int) -> None:
        chosen = self._chosen = chosen % len(self.options)
        option = self.options[chosen]
        self.view.preview(option.source, option.count, option.card, option.target)

    def make(self, moves: list[int]) -> None:
        if flight := self.launch(moves):
            self._stack.run(flight, self.land)

    def launch(self, moves: list[int], by_coach: bool = False) -> Iterator[None] | None:
        """Make legal moves at once. Returns their cards' flight, for the caller to run."""
        play = self.play
        position = play.position
        before = bytearray(position)
        play.make(moves, by_coach)
        first = play.rules.FOUNDATIONS[0]
        last = play.rules.FOUNDATIONS[-1] + 1
        founded = position[last] - position[first] > before[last] - before[first]
        self._cues.play(FOUNDED if founded else PLACED)
        self._landing = True
        if self._stack.animate:
            return self._fly(before, moves)
        self.land()
        return None

    def _fly(self, before: bytearray, moves: list[int]) -> Iterator[None]:
        yield from travel(self._stack.stage, self.view, self.play.rules, before, moves)
        self.land()

    def land(self) -> bool:
        """Any cards in flight arrive. A press that hurries them acts, unless the game ends."""
        if self._landing:
            self._landing = False
            self.view.draw(self.play.position)
            self.rest()
            if self.play.status != PLAYING:
                self._cues.play(VICTORY if self.play.status == WON else DEFEAT)
                self._go.ending(True)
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
        if not self.laid_out:
            return
        self.view.draw(self.play.position)
        if self._stack.pages:
            self.cover()
        else:
            self.rest()
