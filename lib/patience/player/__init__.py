"""The player: settings, statistics, and the game in play. Nothing here knows of a screen."""

from __future__ import annotations

from patience import GAMES
from patience.player.progress import Progress
from patience.player.settings import DEFAULTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.play import Play


class Player:
    """All that is remembered. One game is in play; the others wait, packed small."""

    def __init__(self) -> None:
        self.settings = bytearray(DEFAULTS)
        self.progress = [Progress() for _ in GAMES]
        self.game = 0  # the place in GAMES of the one in play, or else of the last
        self.play: Play | None = None
        self.unknown: list[bytes] = []  # sections of the save, for games of a later release
        self.unsaved = self.urgent = False

    def note(self, urgent: bool = False) -> None:
        """A save is due. Only an urgent one is made where saving wears the flash most."""
        self.unsaved = True
        self.urgent = self.urgent or urgent
