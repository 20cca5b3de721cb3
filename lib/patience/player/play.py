"""The game in play. It alone changes the session, and so keeps the statistics and the save true."""

from __future__ import annotations

from patience.player.book import CHALLENGE_AT, RECENT_AT
from patience.player.booking import medal, medal_for, open_game, win_game
from patience.player.progress import (
    ALL_COACHED,
    CHALLENGE,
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

    def judge(self) -> None:
        """Bring `status` and `ending` up to date."""
        status = self.status = self.rules.status(self.position)
        self.ending = self.rules.finish(self.position) if status == PLAYING else []

    def make(self, moves: list[int], by_coach: bool = False) -> None:
        """Make legal moves as one step of the history. Any safe ones after them join the list."""
        session = self.session
        if by_coach:
            self.progress.flags |= self.coach_playing
        elif moves != self.ending:  # which involves no choice
            self.progress.flags &= ~ALL_COACHED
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

    @property
    def coach_playing(self) -> int:
        """The flags that the game gets if the coach plays on from here."""
        all_so_far = self.progress.flags & ALL_COACHED or not self.session.move_count
        return HELPED | ALL_COACHED if all_so_far else HELPED

    def medal_after(self, flags: int) -> int:
        """The medal that a win would earn with these flags as well, or -1 if they cost none."""
        progress = self.progress
        now = progress.flags
        if now & (CHALLENGE | FINISHED) != CHALLENGE:
            return -1
        now &= ~ALL_COACHED  # which one move of the player's own would end
        after = medal_for(now | flags)
        held = medal(progress.book, progress.book[CHALLENGE_AT])
        return after if max(after, held) < medal_for(now) else -1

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
            progress.flags |= LISTED | (STRICT_RULES if self.session.strict else 0)
            open_game(progress.book, progress.flags, self.session.deal)
        if self.status == WON:
            progress.flags |= FINISHED
            if not progress.flags & (HELPED | OPENED):
                progress.seconds = progress.seconds or 1  # a best time of 0 would mean none
            progress.statistics.count_win(progress.flags, self.session.move_count, progress.seconds)
            win_game(progress.book, progress.flags, self.session.move_count, progress.seconds)
        book = progress.book
        book[RECENT_AT] = progress.flags & 255
        book[RECENT_AT + 1] = max(book[RECENT_AT + 1], self.cards_up)
