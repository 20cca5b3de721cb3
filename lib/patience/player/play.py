"""The game in play. It alone changes the session, and so keeps the statistics and the save true."""

from __future__ import annotations

from patience.games import entry
from patience.player import Player
from patience.player.booking import book_start, book_win, medal, medal_for
from patience.player.progress import (
    ALL_COACHED,
    CHALLENGE,
    FINISHED,
    HELPED,
    LISTED,
    UNDONE,
    Progress,
)
from patience.player.settings import AUTOMATIC_MOVES
from patience.rules import NO_MOVE, PLAYING, WON, source_of
from patience.rules.piles import VARIANT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.session import Session

# 30 bits of a position's CRC-32, the move, the moves to undo, and how many marks and letters.
STEP = "<IhBBB"
STEP_SIZE = 9


def practice(session: Session, automatic: bool = False) -> Play:
    """A play that nothing keeps. Automatic moves could leave a known line."""
    nobody = Player()
    nobody.settings[AUTOMATIC_MOVES] = automatic
    nobody.progress = []
    return Play(session, Progress(), nobody)


class Play:
    judged = True  # it can be won, lost or decided

    def __init__(self, session: Session, progress: Progress, player: Player) -> None:
        self.session = session
        self.game = entry(session.rules.NAME)
        self.rules = session.rules
        self.position = session.position
        self.progress = progress
        self.status = PLAYING
        self.ending: list[int] = []  # the moves that finish a decided game
        self._player = player
        self.forget_advice()

    def forget_advice(self) -> None:
        self.memory: object = None  # the coach's own, which outlasts its code
        self.win: list[bytes] = []  # a review's, packed as `line`. It outlasts an undo.
        self._end_line()

    def _end_line(self) -> None:
        # The coach's last, in pieces: for each position a STEP, its marks and its reason.
        self.line: list[bytes] = []
        self.line_end = bytes(self.position)  # where it ends, and the coach is due to think

    def judge(self) -> None:
        """Bring `status` and `ending` up to date."""
        if not self.judged:
            return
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
        rules = self.rules
        # A card that was just brought back would go straight up again.
        if self._player.settings[AUTOMATIC_MOVES] and source_of(moves[0]) not in rules.FOUNDATIONS:
            while (move := rules.safe_move(self.position)) != NO_MOVE:
                session.play(move, True)
                moves.append(move)
            for move in rules.finish(self.position) if rules.FINISHES_UNASKED else ():
                session.play(move, True)
                moves.append(move)
        self._count()
        self._player.note(self.status != PLAYING)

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
        self._player.note(self.status == WON)
        return True

    def restart(self) -> None:
        if self.session.move_count:
            self.session.restart()
            self._gone_back()

    def _gone_back(self) -> None:
        self.progress.flags |= UNDONE
        self._end_line()  # the cards seen since may change the coach's mind
        self.judge()
        self._player.note()

    @property
    def title(self) -> str:
        if self.progress.flags & CHALLENGE:
            return f"Challenge {self.progress.challenge + 1}"
        return f"Deal {self.session.deal}" if self.session.deal else "Own deal"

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
        held = medal(progress, progress.challenge)
        return after if max(after, held) < medal_for(now) else -1

    def accept_help(self) -> None:
        if not self.progress.flags & HELPED:
            self.progress.flags |= HELPED
            self._player.note()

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
        if not progress.flags & LISTED:
            book_start(progress, self.session.deal, self.position[VARIANT])
        if self.status == WON:
            book_win(progress, self.session.move_count)
        progress.recent[0] = progress.flags
        progress.recent[1] = max(progress.recent[1], self.cards_up)
