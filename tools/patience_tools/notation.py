"""Cards, moves and positions as text."""

from collections.abc import Callable
from functools import cache

from patience.rules import move_of
from patience.rules.cards import FACE_DOWN, KING, RANKS, SUIT_GLYPHS, SUITS, card_of, rank, suit
from patience.rules.interface import Rules
from patience.rules.piles import pile, top
from patience_tools.games import part

STATUS_NAMES = ("playing", "won", "lost")


def card_text(card: int) -> str:
    return "??" if card & FACE_DOWN else RANKS[rank(card)] + SUITS[suit(card)]


def words_text(words: str, suits: str = SUITS) -> str:
    """The board's words, without its font's letters for the suits."""
    return words.translate(str.maketrans(SUIT_GLYPHS, suits))


def numbered(names: list[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


def moves_between(sources: dict[str, int], targets: dict[str, int]) -> dict[str, int]:
    """Illegal pairs are listed too, so that the rules get to give their reason."""
    return {
        f"{start}-{end}": move_of(source, target)
        for start, source in sources.items()
        for end, target in targets.items()
    }


_CARDS = {card_text(card_of(r, s)): card_of(r, s) for r in range(1, KING + 1) for s in range(4)}


def parse_card(text: str) -> int:
    name = "T" + text[2:] if text.startswith("10") else text
    if not text.isascii() or name.upper() not in _CARDS:
        raise ValueError("not a card; write the rank (A23456789TJQK), then the suit (CSHD)")
    return _CARDS[name.upper()]


def parse_move(game: str, text: str) -> int:
    notation = part(game, "notation")
    if text.lower() not in notation.MOVES:
        raise ValueError(f"not a move of {game}; write it like {notation.FORMS}")
    return notation.MOVES[text.lower()]


@cache
def move_text(game: str, move: int) -> str:
    return next(text for text, number in part(game, "notation").MOVES.items() if number == move)


def describe(rules: Rules, position: bytearray) -> dict[str, object]:
    """What a player sees of a position, ready for JSON."""

    def cards(number: int) -> list[str]:
        return [card_text(card) for card in pile(position, number)]

    stock = cards(rules.STOCK) if rules.STOCK >= 0 else []
    own: Callable[[bytearray], dict[str, object]]
    own = getattr(part(rules.NAME, "notation"), "describe", lambda _: {})
    foundations = [cards(number) for number in rules.FOUNDATIONS if top(position, number)]
    return {
        "game": rules.NAME,
        "status": STATUS_NAMES[rules.status(position)],
        "founded": sum(map(len, foundations)),
        "stock": stock.count("??"),
        "turned": stock[-1] if stock and stock[-1] != "??" else None,
        "foundations": foundations,
        "piles": [cards(number) for number in range(rules.PILES)],
        "legal": sorted(move_text(rules.NAME, move) for move in rules.legal_moves(position)),
    } | own(position)
