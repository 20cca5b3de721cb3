"""A card as one byte, and the shuffle behind numbered deals.

Bits 0-3 hold the rank (1 to 13), bits 4-5 the suit, and bit 6 is set while it lies face down.
"""

ACE = 1
JACK = 11
KING = 13
RANK = 0x0F
SUIT_SHIFT = 4
RED = 0x20  # the high suit bit
FACE_DOWN = 0x40

RANKS = "?A23456789TJQK"
SUIT_GLYPHS = "{|}~"
SUITS = "CSHD"
LAST_DEAL = 999_999


def card_of(rank: int, suit: int) -> int:
    return suit << SUIT_SHIFT | rank


def rank(card: int) -> int:
    return card & RANK


def suit(card: int) -> int:
    return card >> SUIT_SHIFT & 3


def rank_name(card: int) -> str:
    """The rank as printed on a card."""
    return "10" if card & RANK == 10 else RANKS[card & RANK]


def card_name(card: int) -> str:
    """With the font's letter for its suit."""
    return rank_name(card) + SUIT_GLYPHS[card >> SUIT_SHIFT]


def pack_by_rank() -> list[int]:
    """In the order that Microsoft's FreeCell shuffles."""
    return [card_of(rank, suit) for rank in range(1, KING + 1) for suit in (0, 3, 2, 1)]


def shuffle(cards: list[int], number: int) -> None:
    """Put the cards into the order of deal `number`, in place."""
    if not 1 <= number <= LAST_DEAL:
        raise ValueError("deals are numbered 1 to 999999")
    x = number
    for n in range(len(cards) - 1, 0, -1):
        x = (x * 214013 + 2531011) & 0x7FFFFFFF
        j = (x >> 16) % (n + 1)
        cards[n], cards[j] = cards[j], cards[n]


def check_pack(cards: bytes | bytearray, decks: int) -> None:
    """Raise ValueError unless the cards are exactly that many whole decks."""
    if len(cards) != 52 * decks:
        raise ValueError(f"the game has {52 * decks} cards, not {len(cards)}")
    counts = bytearray(FACE_DOWN)
    for card in cards:
        if card >= FACE_DOWN or not ACE <= card & RANK <= KING:
            raise ValueError(f"{card} is no card")
        counts[card] += 1
        if counts[card] > decks:
            raise ValueError(f"one {RANKS[rank(card)]}{SUITS[suit(card)]} too many")
