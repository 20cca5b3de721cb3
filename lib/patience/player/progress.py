"""What is remembered of one kind of game, whether or not it is on the table."""

from patience.player.book import BOOK_SIZE

# What is known of the game in progress.
COUNTED = 1  # it is among the games played
FINISHED = 2  # it has been won once, so no later outcome counts
HELPED = 4  # the coach gave advice
OPENED = 8  # it began as a record, so it sets no best time, fewest moves or streak
UNDONE = 16  # a move was taken back, or it was restarted
LISTED = 32  # it is the newest of the recent games, and counted by its rules too
STRICT_RULES = 64
CHALLENGE = 128
ALL_COACHED = 256  # the coach has made every move so far


class Statistics:
    def __init__(self) -> None:
        self.played = self.won = self.won_with_help = 0
        self.streak = self.best_streak = self.best_seconds = self.fewest_moves = 0
        self.won_without_undo = self.cards_up = 0  # only those by rules are saved

    def count_win(self, flags: int, moves: int, seconds: int) -> None:
        if flags & HELPED:
            self.won_with_help += 1
            return
        self.won += 1
        if not flags & OPENED:
            self.won_without_undo += not flags & UNDONE
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
            self.fewest_moves = min(self.fewest_moves or moves, moves)
            self.best_seconds = min(self.best_seconds or seconds, seconds)


class Progress:
    def __init__(self) -> None:
        self.statistics = Statistics()  # of all games, whatever their rules
        self.book = bytearray(BOOK_SIZE)
        self.packed = b""  # the game in progress as it is saved, unless it is the one in play
        self.flags = self.seconds = self.cursor = 0  # of the game in progress

    @property
    def at_stake(self) -> bool:
        """Whether a new game would give this one up, as a loss."""
        return self.flags & (COUNTED | FINISHED) == COUNTED


class Changes:
    """Whether a save is due."""

    def __init__(self) -> None:
        self.pending = self.urgent = False

    def note(self, urgent: bool = False) -> None:
        """Only an urgent change is worth a save where saving wears the flash most."""
        self.pending = True
        self.urgent = self.urgent or urgent
