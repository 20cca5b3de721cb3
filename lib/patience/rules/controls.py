"""What a game makes of A, Up and Select. Controls only propose: they change and draw nothing."""

from __future__ import annotations

from patience.rules.cards import card_name
from patience.rules.piles import top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.rules.interface import Rules


class Proposal:
    """With no `keys`, the one move is made at once. With them, the player chooses or declines.

    A `refusal` says why the press did nothing; any move is then a suggestion.
    """

    def __init__(self, moves: list[int], keys: str = "", refusal: str = "") -> None:
        self.moves = moves
        self.keys = keys
        self.refusal = refusal


def refuse(reason: str) -> Proposal:
    return Proposal([], "", reason)


class Controls:
    rules: Rules
    places: int  # the cursor keeps to the piles below this

    def propose(self, position: bytearray, cursor: int, button: int) -> Proposal:
        """The rules have the last word on a move that is to be made at once."""
        raise NotImplementedError

    def keys(self, position: bytearray) -> str:
        """What works now, for the bottom line, in 15 letters. The table adds B and Up."""
        raise NotImplementedError

    def words(self, position: bytearray, source: int, card: int, target: int) -> str:
        """For a move that takes cards headed by `card` to the pile `target`."""
        if target >= self.rules.PILES:
            return card_name(card) + " goes up"
        under = top(position, target)
        return card_name(card) + (" onto " + card_name(under) if under else " to a gap")

    def remarks(self, position: bytearray) -> list[str]:
        """Any lines to show under a pile that the player looks at."""
        return []

    def stops_at(self, position: bytearray, pile: int) -> bool:
        """Whether the cursor visits this pile. This must not allocate."""
        return position[pile + 1] > position[pile]
