"""Warns when a game is proved lost. It works between presses, a few milliseconds at a time."""

from __future__ import annotations

from patience.rules.piles import seen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.drawing.footer import Footer
    from patience.player.play import Play


class Lookout:
    def __init__(self, play: Play, footer: Footer) -> None:
        self._play = play
        self._footer = footer
        self._position = bytearray()  # the one that is being judged, or has been
        self._search: Iterator[None] | None = None

    def step(self) -> bool:
        """Whether there is more to do."""
        position = self._play.position
        if position != self._position:
            self._position = bytearray(position)
            self._search = self._judge()
        if self._search:
            for _ in self._search:
                return True
            self._search = None
        return False

    def _judge(self) -> Iterator[None]:
        assert self._play.game.is_lost
        if (yield from self._play.game.is_lost(seen(self._position))):
            self._play.accept_help()
            self._footer.say("No win is left. [B] undo", True)
