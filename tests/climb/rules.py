from patience.rules import NO_MOVE, PLAYING, WON, IllegalMove, move_of, source_of
from patience.rules.piles import height, pack, top, transfer

NAME = "climb"
CARDS = PILES = HOME = 3
FOUNDATIONS = range(HOME, HOME + 1)


def deal_cards(number):
    return bytearray((number + pile) % 3 + 1 for pile in range(PILES))


def lay_out(cards, strict):
    return pack([[card] for card in cards] + [[]], strict)


def refusal(position, move):
    if top(position, source_of(move)) == height(position, HOME) + 1:
        return ""
    return "Not yet" if height(position, HOME) else "The ace comes first"


def play(position, move):
    if reason := refusal(position, move):
        raise IllegalMove(reason)
    transfer(position, source_of(move), HOME, 1)
    return 0


def take_back(position, move, note):
    transfer(position, HOME, source_of(move), 1)


def legal_moves(position):
    moves = [move_of(pile, HOME) for pile in range(PILES)]
    return [move for move in moves if not refusal(position, move)]


def status(position):
    return WON if height(position, HOME) == CARDS else PLAYING


def safe_move(position):
    return NO_MOVE


def finish(position):
    return []
