"""All that is remembered of a player. One game is in play; the others wait, packed small."""

from __future__ import annotations

from patience import GAMES
from patience.games import entry
from patience.games.deals import challenge_of
from patience.player.book import CHALLENGE_AT, LESSONS_AT, MEDALS_AT
from patience.player.booking import close_game, open_challenges
from patience.player.play import Play
from patience.player.progress import (
    CHALLENGE,
    COUNTED,
    FINISHED,
    LISTED,
    OPENED,
    Changes,
    Progress,
    Statistics,
)
from patience.player.settings import DEFAULTS
from patience.rules import WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from patience.session import Session

    class Packer(Protocol):
        def pack(self, session: Session) -> bytes: ...

        def unpack(self, game: int, packed: bytes) -> Session:
            """Raises ValueError if the rules refuse it."""

        def has_moves(self, packed: bytes) -> bool: ...


def _close(progress: Progress) -> None:
    if progress.flags & LISTED:
        close_game(progress.book, progress.flags)


class Player:
    """A `game` is a place in GAMES."""

    def __init__(self, packer: Packer) -> None:
        self.settings = bytearray(DEFAULTS)
        self.progress = [Progress() for _ in GAMES]
        self.game = 0  # the one in play, or else the first
        self.play: Play | None = None
        self.changes = Changes()
        self.on_setting: Callable[[int], None] | None = None
        self._packer = packer

    def set(self, setting: int, value: int) -> None:
        self.settings[setting] = value
        self.changes.note()
        if self.on_setting:
            self.on_setting(setting)

    def clear_statistics(self, game: int) -> None:
        """A game in progress counts anew from its next move. Medals and lessons stay."""
        progress = self.progress[game]
        progress.statistics = Statistics()
        progress.book[:MEDALS_AT] = bytes(MEDALS_AT)
        progress.flags &= ~(COUNTED | LISTED)
        self.changes.note(urgent=True)

    def finish_lesson(self, game: int, lesson: int) -> None:
        self.progress[game].book[LESSONS_AT + lesson // 8] |= 1 << lesson % 8
        self.changes.note()

    def can_resume(self, game: int) -> bool:
        progress = self.progress[game]
        if self.play and game == self.game:
            return not (progress.flags & FINISHED and self.play.session.status() == WON)
        return bool(progress.packed)

    def under_way(self, game: int) -> bool:
        """Whether a new game would replace moves that have not ended in a win."""
        progress = self.progress[game]
        if self.play and game == self.game:
            has_moves = bool(self.play.session.history)
        else:
            has_moves = self._packer.has_moves(progress.packed)
        return self.can_resume(game) and (has_moves or progress.at_stake)

    def turn_to(self, game: int) -> None:
        """Pack away the game in play, if it is another. One that stands won is not kept."""
        if self.play and game != self.game:
            if self.can_resume(self.game):
                self.play.progress.packed = self._packer.pack(self.play.session)
            self.play = None
        self.game = game

    def begin(self, session: Session) -> Play:
        """Give up the game in progress of this kind, for a new one."""
        self.turn_to(GAMES.index(session.rules.NAME))
        progress = self.progress[self.game]
        if progress.at_stake:
            progress.statistics.streak = 0
        _close(progress)
        progress.seconds = progress.cursor = 0
        progress.flags = OPENED if session.made or not session.deal else 0
        if session.status() == WON:
            progress.flags |= FINISHED
        name = session.rules.NAME
        if session.strict and not progress.flags and entry(name).has_fair_deals:
            # However the deal was reached.
            challenge = challenge_of(name, session.deal)
            if 0 <= challenge < open_challenges(progress.book):
                progress.flags = CHALLENGE
                progress.book[CHALLENGE_AT] = challenge
        return self._take_up(session)

    def resume(self, game: int) -> Play | None:
        """A packed game whose moves the rules refuse is dropped."""
        self.turn_to(game)
        if not self.play:
            progress = self.progress[game]
            try:
                self._take_up(self._packer.unpack(game, progress.packed))
            except ValueError:
                _close(progress)
                progress.packed = b""
                progress.flags = 0
        return self.play

    def _take_up(self, session: Session) -> Play:
        progress = self.progress[self.game]
        progress.packed = b""
        play = self.play = Play(session, progress, self.settings, self.changes)
        self.changes.note()
        return play
