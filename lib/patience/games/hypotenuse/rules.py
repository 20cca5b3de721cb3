"""The rules of Hypotenuse. tableau.py numbers the piles and says what fits where."""

from patience.games.hypotenuse.tableau import (
    FIRST_FOUNDATION,
    PILES,
    STOCK,
    UP,
    cards_moved,
    forward_move,
    home,
    split_frees_a_card,
)
from patience.rules import LOST, NO_MOVE, PLACES, PLAYING, WON, IllegalMove
from patience.rules.cards import FACE_DOWN, KING, RANK, RED, card_of, check_pack, shuffle, suit
from patience.rules.piles import STRICT, height, pack, top, transfer, turn_down, turn_up

NAME = "hypotenuse"
CARDS = 104
FOUNDATIONS = range(FIRST_FOUNDATION, FIRST_FOUNDATION + 8)
DEAL = STOCK * PLACES

# The note of a move is the number of cards moved, or the foundation that took one, plus this
# bit if a card turned up.
_TURNED = 0x80


def deal_cards(number: int) -> bytearray:
    cards = [card_of(rank, index) for index in range(4) for rank in range(1, KING + 1)] * 2
    shuffle(cards, number)
    cards.reverse()
    return bytearray(cards)


def lay_out(cards: bytes | bytearray, strict: bool) -> bytearray:
    check_pack(cards, 2)
    stock = [card | FACE_DOWN for card in reversed(cards)]
    piles: list[list[int]] = [[] for _ in range(FIRST_FOUNDATION + 8)]
    for width in (9, 8, 7, 6, 5, 4, 3, 2, 1, PILES):
        for target in range(width - 1, -1, -1):
            piles[target].append(stock.pop())
    piles[STOCK] = stock
    position = pack(piles, strict)
    for target in range(PILES):
        turn_up(position, target)
    return position


def refusal(position: bytearray, move: int) -> str:
    if move == DEAL:
        if not height(position, STOCK):
            return "The stock is used up"
        if position[STRICT] and forward_move(position) != NO_MOVE:
            return "No deal: a move is left"
        return ""
    source = move // PLACES
    target = move % PLACES
    if not 0 <= source < PILES or source == target:
        return "No such move"
    card = top(position, source)
    if not card:
        return "That pile is empty"
    if target == UP:
        return "" if home(position, card) else "No foundation takes it yet"
    if cards_moved(position, source, target):
        return ""
    return "No card fits on that pile" if height(position, target) else "Only a king fills a gap"


def play(position: bytearray, move: int) -> int:
    source = move // PLACES
    target = move % PLACES
    if 0 <= source < PILES and source != target:
        if target == UP:
            card = top(position, source)
            target = note = card and home(position, card)
            count = 1
        else:
            count = note = cards_moved(position, source, target)
        if note:
            transfer(position, source, target, count)
            return note | _TURNED if turn_up(position, source) else note
    reason = refusal(position, move)
    if reason:
        raise IllegalMove(reason)
    count = min(PILES, height(position, STOCK))
    for target in range(PILES - 1, PILES - 1 - count, -1):
        transfer(position, STOCK, target, 1)
        turn_up(position, target)
    return count


def take_back(position: bytearray, move: int, note: int) -> None:
    if move == DEAL:
        for target in range(PILES - note, PILES):
            turn_down(position, target)
            transfer(position, target, STOCK, 1)
        return
    source = move // PLACES
    if note & _TURNED:
        turn_down(position, source)
        note ^= _TURNED
    if move % PLACES == UP:
        transfer(position, note, source, 1)
    else:
        transfer(position, move % PLACES, source, note)


def legal_moves(position: bytearray) -> list[int]:
    return [move for move in range(DEAL + 1) if not refusal(position, move)]


def status(position: bytearray) -> int:
    if position[0] == position[FIRST_FOUNDATION]:
        return WON
    if height(position, STOCK) or forward_move(position) != NO_MOVE:
        return PLAYING
    return PLAYING if split_frees_a_card(position) else LOST


def safe_move(position: bytearray) -> int:
    # A suit's second foundation is its lower one, so it tells when both twins are up.
    clubs = position[FIRST_FOUNDATION + 2] - position[FIRST_FOUNDATION + 1]
    spades = position[FIRST_FOUNDATION + 4] - position[FIRST_FOUNDATION + 3]
    hearts = position[FIRST_FOUNDATION + 6] - position[FIRST_FOUNDATION + 5]
    diamonds = position[FIRST_FOUNDATION + 8] - position[FIRST_FOUNDATION + 7]
    black = clubs if clubs < spades else spades
    red = hearts if hearts < diamonds else diamonds
    highest = (black if black > red else red) + 1
    source = 0
    for end in position[1 : PILES + 1]:
        if position[end - 1] & RANK <= highest and end > position[source]:
            card = position[end - 1]
            own = (clubs, spades, hearts, diamonds)[suit(card)]
            if min(own, black if card & RED else red) >= (card & RANK) - 1:
                return source * PLACES + UP
        source += 1
    return NO_MOVE


def finish(position: bytearray) -> list[int]:
    """Decided: every card is face up, and sending up whatever fits clears the table."""
    if position[STOCK] < position[STOCK + 1]:
        return []
    cards = position[position[0] : position[STOCK]]
    if not cards or max(cards) >= FACE_DOWN:
        return []
    takers = bytearray(FACE_DOWN)  # for each card, how many foundations want it next
    for place in FOUNDATIONS:
        takers[card_of(height(position, place) + 1, (place - FIRST_FOUNDATION) // 2)] += 1
    ends = position[1 : PILES + 1]
    moves: list[int] = []
    done = -1
    while done < len(moves):
        done = len(moves)
        for source in range(PILES):
            end = ends[source]
            while end > position[source] and takers[position[end - 1]]:
                end -= 1
                takers[position[end]] -= 1
                takers[position[end] + 1] += 1
                moves.append(source * PLACES + UP)
            ends[source] = end
    return moves if done == len(cards) else []
