"""What is remembered of one kind of game, whether or not it is on the table."""

from patience.player.book import BOOK_SIZE
from patience.player.statistics import COUNTED, FINISHED, Statistics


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
