"""The interface of a game's rules. Only type checkers read this file."""

from typing import Protocol


class Rules(Protocol):
    NAME: str
    CARDS: int
    PILES: int  # the piles that the player builds on are numbered from 0
    STOCK: int  # the stock's pile number, or -1
    FOUNDATIONS: range  # the foundations' pile numbers
    FINISHES_UNASKED: bool  # with automatic moves on, a decided game plays itself out

    def deal_cards(self, number: int) -> bytearray:
        """The cards of a numbered deal, in the order in which they are laid out."""

    def lay_out(self, cards: bytes | bytearray, variant: int) -> bytearray:
        """The first position. Raises ValueError if the cards are not this game's pack."""

    def refusal(self, position: bytearray, move: int) -> str:
        """Why the move is illegal, or "" if it is legal."""

    def play(self, position: bytearray, move: int) -> int:
        """Make the move and return a byte for `take_back`, or raise IllegalMove."""

    def flights(self, position: bytearray, move: int) -> list[tuple[int, int, int]]:
        """What a legal move would move, in order: each a source, a pile to land on, and a count."""

    def take_back(self, position: bytearray, move: int, note: int) -> None:
        """Undo the last move, given what `play` returned for it."""

    def legal_moves(self, position: bytearray) -> list[int]:
        """Every legal move."""

    def status(self, position: bytearray) -> int:
        """PLAYING, WON or LOST."""

    def home(self, position: bytearray, card: int) -> int:
        """A foundation that would take this face-up card, or 0. Only a review needs it."""

    def safe_move(self, position: bytearray) -> int:
        """A move that can never hurt, which the handheld may make unasked, or NO_MOVE."""

    def finish(self, position: bytearray) -> list[int]:
        """The moves to the win if the game is decided, and otherwise none."""
