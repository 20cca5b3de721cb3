"""Where a screen can send the player. Only type checkers read this file; see navigation.py."""

from collections.abc import Callable
from typing import Protocol


class Places(Protocol):
    """A `game` is a place in GAMES."""

    @property
    def can_lend(self) -> bool:
        """Whether the drive can be given to a computer, or taken back."""

    def drive(self) -> None: ...

    def weigh(self, flags: int, action: Callable[[], None]) -> None:
        """Do what gives the game these flags; but if they would cost a medal, ask first."""

    def title(self) -> None: ...

    def resume(self, game: int) -> None:
        """The table of a game in progress."""

    def deal(self, game: int, number: int, strict: bool) -> None:
        """A new game's table. Number 0 is a random deal."""

    def challenge(self, game: int, challenge: int) -> None:
        """Counted from 0."""

    def show_won(self) -> None:
        """The coach plays the table's deal from the start."""

    def menu(self) -> None: ...

    def pile(self) -> None:
        """All cards of the pile under the cursor."""

    def history(self, step: int) -> None:
        """Undo for -1 or redo for 1, and go on from there with Left and Right."""

    def ending(self, just_now: bool) -> None: ...

    def coach(self, watch: bool, warn: bool = True) -> None:
        """A hint at the table, or to `watch`, the coach playing on."""

    def hopeless(self, undo: int, watch: bool) -> None: ...

    def review(self) -> None:
        """Why the game at the table was lost."""

    def lesson(self, game: int, number: int) -> None: ...

    def leave_lesson(self) -> None:
        """Back to the table or the title, whichever the lesson began from."""

    def make_room(self) -> None:
        """Before a page is loaded: free the coach, and in a cramped heap the view too."""
