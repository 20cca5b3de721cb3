"""What is remembered of one kind of game, whether or not it is on the table."""

# What is known of the game in progress.
COUNTED = 1  # it is among the games played
FINISHED = 2  # it has been won once, so no later outcome counts
HELPED = 4  # the coach gave advice
OPENED = 8  # it began as a record, so it sets no best time, fewest moves or streak
UNDONE = 16  # a move was taken back, or it was restarted
LISTED = 32  # it is the newest of the recent games, and counted by its rules too
ALL_COACHED = 64  # the coach has made every move so far
CHALLENGE = 128

# The statistics have a row for all games, and then one for each variant. In a row:
PLAYED, WON, WON_WITH_HELP, STREAK, BEST_STREAK, BEST_SECONDS, FEWEST_MOVES = range(7)
WON_WITHOUT_UNDO, CARDS_UP, FIGURES = range(7, 10)
ALL = -1  # in place of a variant

BRONZE = 1
SILVER = 2
GOLD_MEDAL = 3
MEDALS = ("none", "bronze", "silver", "gold")
CHALLENGE_COUNT = 100
RECENT = "<BBBI"  # a game's flags, the most cards that were up, its variant and its deal
RECENT_SIZE = 7


class Progress:
    def __init__(self) -> None:
        self.clear_statistics()
        self.medals = bytearray(CHALLENGE_COUNT // 4)  # two bits each
        self.challenge = 0  # the last that was started
        self.variant = ALL  # for new games; until one is chosen, the usual
        self.offered = False  # a first lesson
        self.lessons = 0  # a bit for each that is done
        self.packed = b""  # the game in progress as it is saved, unless it is the one in play
        self.flags = self.seconds = self.cursor = 0  # of the game in progress

    def clear_statistics(self) -> None:
        self.figures = [[0] * FIGURES]
        self.recent = bytearray(10 * RECENT_SIZE)  # the newest first

    @property
    def at_stake(self) -> bool:
        """Whether a new game would give this one up, as a loss."""
        return self.flags & (COUNTED | FINISHED) == COUNTED

    def row(self, variant: int) -> list[int]:
        while len(self.figures) < variant + 2:
            self.figures.append([0] * FIGURES)
        return self.figures[variant + 1]

    def rows(self) -> list[list[int]]:
        """Those of the statistics that the game in progress counts in."""
        return [self.row(ALL)] + ([self.row(self.recent[2])] if self.flags & LISTED else [])
