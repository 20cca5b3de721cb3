"""Warns when a game is proved lost. It works between presses, a few milliseconds at a time."""

from __future__ import annotations

from patience.rules.piles import seen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patience.drawing.footer import Footer
    from patience.ui.table import Table


class Lookout:
    def __init__(self, table: Table, footer: Footer) -> None:
        self._table = table
        self._footer = footer
        self._position = bytearray()  # the one that is being judged, or has been
        self._search: Iterator[None] | None = None

    def step(self) -> bool:
        """Whether there is more to do."""
        position = self._table.play.position
        if position != self._position:
            self._position = bytearray(position)
            self._search = self._judge()
        if self._search:
            try:
                for _ in self._search:
                    return True
            except MemoryError:
                print("The warning ran out of memory")
            self._search = None
        return False

    def _judge(self) -> Iterator[None]:
        if (yield from self._table.game.is_lost(seen(self._position))):
            self._table.play.accept_help()
            self._footer.say("No win is left. [B] undo", True)
