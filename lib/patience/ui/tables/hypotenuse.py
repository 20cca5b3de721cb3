"""Hypotenuse's buttons."""

from __future__ import annotations

from patience.buttons import SELECT, A
from patience.games.hypotenuse.rules import DEAL
from patience.games.hypotenuse.tableau import PILES, STOCK, UP, forward_move
from patience.rules import NO_MOVE, move_of, source_of
from patience.ui.controls import BaseControls
from patience.ui.tables.hypotenuse_targets import targets
from patience.ui.tables.hypotenuse_view import HypotenuseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.app import App


class Controls(BaseControls):
    piles = PILES

    def __init__(self, app: App) -> None:
        super().__init__(app, HypotenuseView(app.stage))

    def keys(self) -> str:
        if self.view.tops[STOCK]:
            return "[A] lift [B] undo [^]up [SEL] deal"
        return "[A] lift [B] undo [^] up [_] look"

    def act(self, button: int) -> None:
        if button == SELECT:
            self._deal()
        elif button == A:
            self._lift(self.book.cursor)
        else:
            self.attempt(move_of(self.book.cursor, UP))

    def _deal(self) -> None:
        if self.attempt(DEAL) or not self.view.tops[STOCK]:
            return
        move = forward_move(self.session.position)
        assert move != NO_MOVE
        self.book.cursor = source_of(move)
        self.offer([move], "[A] play this move  [B] no", True)

    def _lift(self, source: int) -> None:
        moves = [move_of(source, pile) for pile in targets(self.session.position, source)]
        if len(moves) > 1:
            keys = "[A] drop [B] back [<>] others"
        elif not moves:
            self.refuse("It has nowhere to go")
            return
        elif self.view.tops[STOCK]:
            keys = "[A] drop [B] back [^]up [SEL] deal"
        else:
            keys = "[A] drop [B] back [^] up [_] look"
        self.offer(moves, keys)
