"""One game in play: its position, and the history behind undo, redo and restart."""

from __future__ import annotations

from patience import GAMES
from patience.games import entry
from patience.rules import COUNT_SHIFT
from patience.rules.piles import VARIANT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from patience.archive import Archive
    from patience.rules.interface import Rules

AUTOMATIC = 0x80  # beside a count, it marks a move that belongs to the one before it
# Enough for 1,000 moves by the player, with all 104 cards going up by themselves between them.
HISTORY = 1200


def joined(places: bytearray, counts: bytearray) -> Sequence[int]:
    """Moves from their two bytes. They are `bytes`, unless one of them has a count."""
    if not counts.strip(b"\0\x80"):
        return bytes(places)
    return [low | (high & ~AUTOMATIC) << COUNT_SHIFT for low, high in zip(places, counts)]


class Session:
    """A deal of one of GAMES, given by its number or else by its cards.

    `variant` names the rules. Without it they are "strict" or "free", or else the game's usual.
    """

    def __init__(
        self, game: str, deal: int = 0, strict: bool = True, cards: bytes = b"", variant: str = ""
    ) -> None:
        if game not in GAMES:
            raise ValueError("no such game: " + game)
        variants = self._variants = entry(game).variants
        if not variant:
            variant = "strict" if strict else "free"
            variant = variant if variant in variants else variants[entry(game).usual]
        if variant not in variants:
            raise ValueError(f"the rules of {game} are " + " or ".join(variants))
        self.rules: Rules = entry(game).rules()
        self.deal = 0 if cards else deal
        self.cards = bytes(cards or self.rules.deal_cards(deal))
        self.position = self.rules.lay_out(self.cards, variants.index(variant))
        # The moves made, then those that redo would make: their low bytes, and their high ones.
        self.history = bytearray()
        self.counts = bytearray()
        self.archive: Archive | None = None  # what is left of moves older than the history
        self.notes = bytearray()  # one for each move made

    @property
    def variant(self) -> str:
        return self._variants[self.position[VARIANT]]

    @property
    def strict(self) -> bool:
        return self.variant != "free"

    @property
    def made(self) -> int:
        """How many moves of the history are on the table, and so can be undone."""
        return len(self.notes)

    @property
    def move_count(self) -> int:
        return len(self.notes) + (self.archive.count if self.archive else 0)

    def moves(self) -> Sequence[int]:
        """The moves that can be undone, oldest first."""
        return joined(self.history[: self.made], self.counts[: self.made])

    def undone(self) -> Sequence[int]:
        """The moves that redo would make."""
        return joined(self.history[self.made :], self.counts[self.made :])

    def start(self) -> bytearray:
        """The position before `moves()`."""
        if self.archive:
            return bytearray(self.archive.position)
        return self.rules.lay_out(self.cards, self.position[VARIANT])

    def _move(self, index: int) -> int:
        return self.history[index] | (self.counts[index] & ~AUTOMATIC) << COUNT_SHIFT

    def status(self) -> int:
        return self.rules.status(self.position)

    def play(self, move: int, automatic: bool = False) -> None:
        """Make a move, or raise IllegalMove and change nothing.

        An automatic move is undone and redone together with the move before it.
        """
        made = len(self.notes)
        self.notes.append(self.rules.play(self.position, move))
        if len(self.history) > made:
            self.history[made:] = self.counts[made:] = b""
        self.history.append(move & 255)
        self.counts.append(move >> COUNT_SHIFT | (AUTOMATIC if automatic else 0))
        if made >= HISTORY:
            self.forget_oldest()

    def undo(self) -> bool:
        """Take back the player's last move. False if there is none."""
        made = len(self.notes)
        if not made:
            return False
        while made:
            made -= 1
            self.rules.take_back(self.position, self._move(made), self.notes[made])
            if self.counts[made] < AUTOMATIC:
                break
        self.notes[made:] = b""
        return True

    def redo(self) -> bool:
        """Make the last undone move again. False if there is none."""
        counts = self.counts
        first = made = len(self.notes)
        while made < len(counts) and (made == first or counts[made] >= AUTOMATIC):
            self.notes.append(self.rules.play(self.position, self._move(made)))
            made += 1
        return made > first

    def restart(self) -> None:
        """Go back to the deal. Redo still works, unless the game has outgrown its history."""
        if self.archive:
            self.archive = None
            self.history[:] = self.counts[:] = b""
        self.position[:] = self.start()
        self.notes = bytearray()

    def forget_oldest(self) -> None:
        """The first step of the history, which must have been made, can no longer be undone."""
        if not self.archive:
            from patience.archive import Archive

            self.archive = Archive(self.start())
        count = 0
        while not count or count < self.made and self.counts[count] >= AUTOMATIC:
            self.archive.add(self.rules, self._move(count))
            count += 1
        self.history[:count] = self.counts[:count] = self.notes[:count] = b""
