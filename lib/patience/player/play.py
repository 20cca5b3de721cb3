"""The game in play. It alone changes the session, and so keeps the statistics and the save true."""

from __future__ import annotations

from patience import unload
from patience.player.book import RECENT_AT
from patience.player.progress import (
    COUNTED,
    FINISHED,
    HELPED,
    LISTED,
    OPENED,
    STRICT_RULES,
    UNDONE,
)
from patience.player.settings import AUTOMATIC_MOVES
from patience.rules import NO_MOVE, PLAYING, WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.progress import Changes, Progress
    from patience.session import Session


class Play:
    def __init__(
        self, session: Session, progress: Progress, settings: bytearray, changes: Changes
    ) -> None:
        self.session = session
        self.rules = session.rules
        self.position = session.position
        self.progress = progress
        self.status = PLAYING
        self.ending: list[int] = []  # the moves that finish a decided game
        self._settings = settings
        self._changes = changes

    @property
    def unsaved(self) -> bool:
        return self._changes.pending

    def judge(self) -> None:
        """Bring `status` and `ending` up to date."""
        status = self.status = self.rules.status(self.position)
        self.ending = self.rules.finish(self.position) if status == PLAYING else []

    def make(self, moves: list[int]) -> None:
        """Make legal moves as one step of the history. Any safe ones after them join the list."""
        session = self.session
        automatic = False
        for move in moves:
            session.play(move, automatic)
            automatic = True
        while self._settings[AUTOMATIC_MOVES]:
            move = self.rules.safe_move(self.position)
            if move == NO_MOVE:
                break
            session.play(move, True)
            moves.append(move)
        self._count()
        self._changes.note(self.status != PLAYING)

    def undo(self, moves: int = 1) -> bool:
        """Take back that many moves at least. False if there is none."""
        session = self.session
        made = session.made
        while session.made > made - moves and session.undo():
            pass
        if session.made < made:
            self._gone_back()
        return session.made < made

    def redo(self) -> bool:
        if not self.session.redo():
            return False
        self._count()
        self._changes.note(self.status == WON)
        return True

    def restart(self) -> None:
        if self.session.move_count:
            self.session.restart()
            self._gone_back()

    def _gone_back(self) -> None:
        self.progress.flags |= UNDONE
        self.judge()
        self._changes.note()

    @property
    def cards_up(self) -> int:
        places = self.rules.FOUNDATIONS
        return self.position[places[-1] + 1] - self.position[places[0]]

    def accept_help(self) -> None:
        if not self.progress.flags & HELPED:
            self.progress.flags |= HELPED
            self._changes.note()

    def tick(self) -> None:
        """A second has passed at the table."""
        if self.progress.at_stake:
            self.progress.seconds += 1

    def _count(self) -> None:
        """Book a move."""
        self.judge()
        progress = self.progress
        if progress.flags & FINISHED:
            return
        if not progress.flags & COUNTED:
            progress.flags |= COUNTED
            progress.statistics.played += 1
        if not progress.flags & LISTED:
            from patience.player.booking import open_game

            progress.flags |= LISTED | (STRICT_RULES if self.session.strict else 0)
            open_game(progress.book, progress.flags, self.session.deal)
            unload("patience.player.booking")
        if self.status == WON:
            from patience.player.booking import win_game

            progress.flags |= FINISHED
            if not progress.flags & (HELPED | OPENED):
                progress.seconds = progress.seconds or 1  # a best time of 0 would mean none
            progress.statistics.count_win(progress.flags, self.session.move_count, progress.seconds)
            win_game(progress.book, progress.flags, self.session.move_count, progress.seconds)
        book = progress.book
        book[RECENT_AT] = progress.flags
        book[RECENT_AT + 1] = max(book[RECENT_AT + 1], self.cards_up)
