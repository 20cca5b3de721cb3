"""What is remembered of one kind of game, whether or not it is on the table."""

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

# The statistics have a row for free play, one for strict, and last one for all games. In a row:
PLAYED, WON, WON_WITH_HELP, STREAK, BEST_STREAK, BEST_SECONDS, FEWEST_MOVES = range(7)
WON_WITHOUT_UNDO, CARDS_UP, FIGURES = range(7, 10)
ALL = -1

BRONZE = 1
SILVER = 2
GOLD_MEDAL = 3
CHALLENGE_COUNT = 100
RECENT = "<BBI"  # a game's flags, the most cards that were up, and its deal
RECENT_SIZE = 6


class Progress:
    def __init__(self) -> None:
        self.clear_statistics()
        self.medals = bytearray(CHALLENGE_COUNT // 4)  # two bits each
        self.challenge = 0  # the last that was started
        self.lessons = 0  # a bit for each that is done
        self.packed = b""  # the game in progress as it is saved, unless it is the one in play
        self.flags = self.seconds = self.cursor = 0  # of the game in progress

    def clear_statistics(self) -> None:
        self.figures = [[0] * FIGURES for _ in range(3)]
        self.recent = bytearray(10 * RECENT_SIZE)  # the newest first

    @property
    def at_stake(self) -> bool:
        """Whether a new game would give this one up, as a loss."""
        return self.flags & (COUNTED | FINISHED) == COUNTED

    def rows(self) -> tuple[list[int], list[int]]:
        """Those of the statistics that the game in progress counts in."""
        return self.figures[self.flags & STRICT_RULES > 0], self.figures[ALL]
