"""One game in play: its position, and the history behind undo, redo and restart."""

from __future__ import annotations

from patience import GAMES
from patience.games import entry
from patience.rules.piles import STRICT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.archive import Archive
    from patience.rules.interface import Rules

AUTOMATIC = 0x80  # marks a move in the history that belongs to the one before it
# Enough for 1,000 moves by the player, with all 104 cards going up by themselves between them.
HISTORY = 1200


class Session:
    """A deal of one of GAMES, given by its number or else by its cards."""

    def __init__(self, game: str, deal: int = 0, strict: bool = True, cards: bytes = b"") -> None:
        if game not in GAMES:
            raise ValueError("no such game: " + game)
        self.rules: Rules = entry(game).rules()
        self.deal = 0 if cards else deal
        self.cards = bytes(cards or self.rules.deal_cards(deal))
        self.position = self.rules.lay_out(self.cards, strict)
        self.history = bytearray()  # the moves made, then those that redo would make
        self.archive: Archive | None = None  # what is left of moves older than the history
        self._notes = bytearray()  # one for each move made

    @property
    def strict(self) -> bool:
        return bool(self.position[STRICT])

    @property
    def made(self) -> int:
        """How many moves of the history are on the table, and so can be undone."""
        return len(self._notes)

    @property
    def move_count(self) -> int:
        return len(self._notes) + (self.archive.count if self.archive else 0)

    def moves(self) -> bytes:
        """The moves that can be undone, oldest first."""
        return bytes(move & ~AUTOMATIC for move in self.history[: len(self._notes)])

    def undone(self) -> bytes:
        """The moves that redo would make."""
        return bytes(move & ~AUTOMATIC for move in self.history[len(self._notes) :])

    def start(self) -> bytearray:
        """The position before `moves()`."""
        if self.archive:
            return bytearray(self.archive.position)
        return self.rules.lay_out(self.cards, self.strict)

    def status(self) -> int:
        return self.rules.status(self.position)

    def play(self, move: int, automatic: bool = False) -> None:
        """Make a move, or raise IllegalMove and change nothing.

        An automatic move is undone and redone together with the move before it.
        """
        made = len(self._notes)
        self._notes.append(self.rules.play(self.position, move))
        if len(self.history) > made:
            self.history[made:] = b""
        self.history.append(move | AUTOMATIC if automatic else move)
        if made >= HISTORY:
            self._forget_oldest()

    def undo(self) -> bool:
        """Take back the player's last move. False if there is none."""
        made = len(self._notes)
        if not made:
            return False
        while made:
            made -= 1
            move = self.history[made]
            self.rules.take_back(self.position, move & ~AUTOMATIC, self._notes[made])
            if move < AUTOMATIC:
                break
        self._notes[made:] = b""
        return True

    def redo(self) -> bool:
        """Make the last undone move again. False if there is none."""
        history = self.history
        first = made = len(self._notes)
        while made < len(history) and (made == first or history[made] >= AUTOMATIC):
            self._notes.append(self.rules.play(self.position, history[made] & ~AUTOMATIC))
            made += 1
        return made > first

    def restart(self) -> None:
        """Go back to the deal. Redo still works, unless the game has outgrown its history."""
        self.position[:] = self.rules.lay_out(self.cards, self.strict)
        self._notes = bytearray()
        if self.archive:
            self.archive = None
            self.history = bytearray()

    def _forget_oldest(self) -> None:
        if not self.archive:
            from patience.archive import Archive

            self.archive = Archive(self.rules.lay_out(self.cards, self.strict))
        count = 0
        while not count or self.history[count] >= AUTOMATIC:
            self.archive.add(self.rules, self.history[count] & ~AUTOMATIC)
            count += 1
        self.history[:count] = b""
        self._notes[:count] = b""
