from patience.rules import LOST, NO_MOVE, PLAYING, WON, IllegalMove, move_of, source_of
from patience.rules.cards import shuffle
from patience.rules.piles import height, pack, top, transfer

NAME = "climb"
CARDS = PILES = HOME = 3
FOUNDATIONS = range(HOME, HOME + 1)
STOCK = -1
FINISHES_UNASKED = False
MOVES = [move_of(pile, HOME) for pile in range(PILES)]


def deal_cards(number):
    cards = [1, 2, 3]
    shuffle(cards, number)
    return bytearray(cards)


def lay_out(cards, variant):
    return pack([[card] for card in cards] + [[]], variant)


def refusal(position, move):
    if move not in MOVES:
        return "Cards only go up"
    return "" if top(position, source_of(move)) > top(position, HOME) else "Too low"


def play(position, move):
    if reason := refusal(position, move):
        raise IllegalMove(reason)
    transfer(position, source_of(move), HOME, 1)
    return 0


def flights(position, move):
    return [(source_of(move), HOME, 1)]


def take_back(position, move, note):
    transfer(position, HOME, source_of(move), 1)


def legal_moves(position):
    return [move for move in MOVES if not refusal(position, move)]


def status(position):
    return WON if height(position, HOME) == CARDS else PLAYING if legal_moves(position) else LOST


def safe_move(position):
    return NO_MOVE


def finish(position):
    return []
