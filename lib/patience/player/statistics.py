"""The figures that are counted of many games, and the flags that say how one game counts."""

COUNTED = 1  # it is among the games played
FINISHED = 2  # it has been won once, so no later outcome counts
HELPED = 4  # the coach gave advice
OPENED = 8  # it began as a record, so it sets no best time, fewest moves or streak
UNDONE = 16  # a move was taken back, or it was restarted
LISTED = 32  # it is the newest of the recent games, and counted by its rules too
STRICT_RULES = 64
CHALLENGE = 128

# In the order of the save.
FIGURES = (
    "played", "won", "won_with_help", "streak", "best_streak", "best_seconds", "fewest_moves",
    "won_without_undo", "cards_up",
)  # fmt: skip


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
