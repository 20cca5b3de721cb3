"""All that is remembered of a player: settings, and a book for each game."""

from __future__ import annotations

from patience import GAMES
from patience.rules import WON
from patience.storage import GAME_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.session import Session

NO_GAME = 255
BRIGHTEST = 5

# What a book knows of its game in progress.
COUNTED = 1  # it is among the games played
FINISHED = 2  # it has been won once, so no later outcome counts
HELPED = 4  # the coach gave advice
OPENED = 8  # it began as a record, so it sets no best time, fewest moves or streak


class Book:
    """One game's statistics, and its game in progress."""

    def __init__(self) -> None:
        self.session: Session | None = None
        self.packed = b""  # the game in its saved form, while there is no session
        self.flags = self.seconds = self.cursor = 0
        self.clear()

    @property
    def at_stake(self) -> bool:
        """Whether a new game would give this one up, as a loss."""
        return self.flags & (COUNTED | FINISHED) == COUNTED

    @property
    def resumable(self) -> bool:
        if self.session:
            return not (self.flags & FINISHED and self.session.status() == WON)
        return bool(self.packed)  # a game that stands won is not packed away

    @property
    def under_way(self) -> bool:
        """Whether a new game would replace moves that have not ended in a win."""
        moves = len(self.session.history) if self.session else len(self.packed) - GAME_SIZE
        return self.resumable and (moves > 0 or self.at_stake)

    def clear(self) -> None:
        """Zero the statistics. A game in progress counts anew from its next move."""
        self.played = self.won = self.won_with_help = 0
        self.streak = self.best_streak = self.best_seconds = self.fewest_moves = 0
        self.flags &= ~COUNTED

    def begin(self, session: Session) -> None:
        if self.at_stake:
            self.streak = 0
        self.session = session
        self.packed = b""
        self.seconds = self.cursor = 0
        self.flags = OPENED if session.made or not session.deal else 0
        if session.status() == WON:
            self.flags |= FINISHED

    def moved(self, status: int) -> None:
        """Book a move that left the game with this status."""
        assert self.session
        if self.flags & FINISHED:
            return
        if not self.flags & COUNTED:
            self.flags |= COUNTED
            self.played += 1
        if status != WON:
            return
        self.flags |= FINISHED
        if self.flags & HELPED:
            self.won_with_help += 1
            return
        self.won += 1
        if self.flags & OPENED:
            return
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        moves = self.session.move_count
        self.fewest_moves = min(self.fewest_moves or moves, moves)
        self.seconds = self.seconds or 1
        self.best_seconds = min(self.best_seconds or self.seconds, self.seconds)

    def tick(self) -> None:
        """A second has passed at the table."""
        if self.flags & (COUNTED | FINISHED) == COUNTED:
            self.seconds += 1


class Profile:
    def __init__(self) -> None:
        self.strict = self.automatic = self.sound = self.lights = 1
        self.four_colours = self.winnable = 0
        self.brightness = BRIGHTEST - 1
        self.taught = 0  # a bit for each game whose controls have been shown
        self.current = NO_GAME  # the game last on the table, as its place in GAMES
        self.books = [Book() for _ in GAMES]
