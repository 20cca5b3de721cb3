"""Cards, moves and positions as text."""

from typing import Any

from patience.games.calculation import rules as calculation
from patience.games.hypotenuse import rules as hypotenuse
from patience.rules import move_of
from patience.rules.cards import FACE_DOWN, KING, RANKS, SUITS, card_of, rank, suit
from patience.rules.interface import Rules
from patience.rules.piles import pile, top

STATUS_NAMES = ("playing", "won", "lost")


def card_text(card: int) -> str:
    return "??" if card & FACE_DOWN else RANKS[rank(card)] + SUITS[suit(card)]


def _between(sources: list[str], targets: list[str]) -> dict[str, int]:
    return {
        f"{start}-{end}": move_of(source, target)
        for source, start in enumerate(sources)
        for target, end in enumerate(targets)
    }


_CARDS = {card_text(card_of(r, s)): card_of(r, s) for r in range(1, KING + 1) for s in range(4)}
_CALCULATION_PLACES = ["w1", "w2", "w3", "w4", "f1", "f2", "f3", "f4", "s"]
_TABLEAU = [f"t{number}" for number in range(1, 11)]
# Illegal pairs such as w1-w2 are listed too, so that the rules get to give their reason.
_MOVES = {
    calculation.NAME: _between(_CALCULATION_PLACES, _CALCULATION_PLACES[:-1]),
    hypotenuse.NAME: _between(_TABLEAU, [*_TABLEAU, "f"]) | {"d": hypotenuse.DEAL},
}
_MOVE_TEXTS = {game: {move: text for text, move in moves.items()} for game, moves in _MOVES.items()}
_MOVE_FORMS = {
    calculation.NAME: "s-w2, s-f3 or w1-f4, with piles and foundations 1 to 4",
    hypotenuse.NAME: "t3-t7, t3-f or d, with piles t1 to t10",
}


def parse_card(text: str) -> int:
    name = "T" + text[2:] if text.startswith("10") else text
    if not text.isascii() or name.upper() not in _CARDS:
        raise ValueError("not a card; write the rank (A23456789TJQK), then the suit (CSHD)")
    return _CARDS[name.upper()]


def parse_move(game: str, text: str) -> int:
    if text.lower() not in _MOVES[game]:
        raise ValueError(f"not a move of {game}; write it like {_MOVE_FORMS[game]}")
    return _MOVES[game][text.lower()]


def move_text(game: str, move: int) -> str:
    return _MOVE_TEXTS[game][move]


def describe(rules: Rules, position: bytearray) -> dict[str, Any]:
    """What a player sees of a position, ready for JSON."""

    def cards(number: int) -> list[str]:
        return [card_text(card) for card in pile(position, number)]

    turned = top(position, rules.STOCK)
    foundations = [cards(number) for number in rules.FOUNDATIONS if top(position, number)]
    return {
        "game": rules.NAME,
        "status": STATUS_NAMES[rules.status(position)],
        "founded": sum(map(len, foundations)),
        "stock": cards(rules.STOCK).count("??"),
        "turned": card_text(turned) if 0 < turned < FACE_DOWN else None,
        "foundations": foundations,
        "piles": [cards(number) for number in range(rules.PILES)],
        "legal": sorted(move_text(rules.NAME, move) for move in rules.legal_moves(position)),
    }
