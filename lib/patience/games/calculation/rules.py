"""The rules of Calculation. Piles 0-3 are the waste, 4-7 the foundations and 8 the stock.

The turned card is the stock's top card, face up.
"""

from patience.rules import LOST, NO_MOVE, PLACES, PLAYING, WON, IllegalMove
from patience.rules.cards import FACE_DOWN, KING, RANK, card_of, check_pack, rank_name, shuffle
from patience.rules.piles import STRICT, height, pack, top, transfer, turn_down, turn_up

NAME = "calculation"
CARDS = 52
PILES = 4
STOCK = 8
FOUNDATIONS = range(PILES, STOCK)


def ladder_rank(ladder: int, rung: int) -> int:
    """The rank at a rung (0 to 12) of a ladder (0 to 3)."""
    return ((ladder + 1) * (rung + 1) - 1) % KING + 1


def wanted(position: bytearray, foundation: int) -> int:
    """The rank that a foundation takes next, or 0 if it is complete."""
    rung = position[foundation + 1] - position[foundation]
    return ladder_rank(foundation - PILES, rung) if rung < KING else 0


def homes(position: bytearray, source: int) -> list[int]:
    """The foundations that want this pile's top card."""
    rank = top(position, source) & RANK
    return [place for place in FOUNDATIONS if wanted(position, place) == rank] if rank else []


def deal_cards(number: int) -> bytearray:
    cards = [card_of(rank, suit) for rank in range(1, KING + 1) for suit in (0, 3, 2, 1)]
    shuffle(cards, number)
    starters = [[card for card in cards if card & RANK == rank][0] for rank in range(1, 5)]
    return bytearray(starters + [card for card in reversed(cards) if card not in starters])


def lay_out(cards: bytes | bytearray, strict: bool) -> bytearray:
    check_pack(cards, 1)
    if [card & RANK for card in cards[:4]] != [1, 2, 3, 4]:
        raise ValueError("the first four cards must be an ace, a two, a three and a four")
    piles: list[list[int]] = [[], [], [], []]
    piles += [[card] for card in cards[:4]]
    piles.append([card | FACE_DOWN for card in reversed(cards[4:])])
    position = pack(piles, strict)
    turn_up(position, STOCK)
    return position


def refusal(position: bytearray, move: int) -> str:
    source = move // PLACES
    target = move % PLACES
    if not 0 <= source <= STOCK or target >= STOCK:
        return "No such move"
    if PILES <= source < STOCK:
        return "Foundation cards stay"
    card = top(position, source)
    if not card:
        return "The stock is used up" if source == STOCK else "That pile is empty"
    if target >= PILES:
        rank = wanted(position, target)
        if not rank:
            return "That foundation is done"
        if rank != card & RANK:
            return f"It wants {rank_name(rank)}, not {rank_name(card)}"
    elif source != STOCK:
        return "Waste cards only go up"
    elif position[STRICT] and homes(position, STOCK):
        return f"The {rank_name(card)} fits: it must go up"
    return ""


def play(position: bytearray, move: int) -> int:
    reason = refusal(position, move)
    if reason:
        raise IllegalMove(reason)
    transfer(position, move // PLACES, move % PLACES, 1)
    return int(turn_up(position, STOCK))


def take_back(position: bytearray, move: int, note: int) -> None:
    if note:
        turn_down(position, STOCK)
    transfer(position, move % PLACES, move // PLACES, 1)


def legal_moves(position: bytearray) -> list[int]:
    moves = [STOCK * PLACES + target for target in range(STOCK)]
    moves += [source * PLACES + target for source in range(PILES) for target in FOUNDATIONS]
    return [move for move in moves if not refusal(position, move)]


def status(position: bytearray) -> int:
    if height(position, STOCK):
        return PLAYING
    if position[0] == position[PILES]:
        return WON
    wants = [wanted(position, place) or -1 for place in FOUNDATIONS]
    for source in range(PILES):
        if top(position, source) & RANK in wants:
            return PLAYING
    return LOST


def safe_move(position: bytearray) -> int:
    """None is made: which card fills which rung is the whole game."""
    return NO_MOVE


def finish(position: bytearray) -> list[int]:
    if height(position, STOCK):
        return []
    from patience.games.calculation.endgame import clear_waste

    return clear_waste(position)
