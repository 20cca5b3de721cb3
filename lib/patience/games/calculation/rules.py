"""The rules of Calculation. Piles 0-3 are the waste, 4-7 the foundations and 8 the stock.

The turned card is the stock's top card, face up.
"""

from patience.rules import LOST, NO_MOVE, PLACES, PLAYING, WON, IllegalMove
from patience.rules.cards import FACE_DOWN, KING, RANK, check_pack, pack_by_rank, rank_name, shuffle
from patience.rules.piles import STRICT, height, pack, top, transfer, turn_down, turn_up

NAME = "calculation"
CARDS = 52
PILES = 4
STOCK = 8
FOUNDATIONS = range(PILES, STOCK)
FINISHES_UNASKED = False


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
    found = []
    for place in FOUNDATIONS:
        rung = (place - PILES) * _RUNGS + position[place + 1] - position[place]
        if rank and _RANKS[rung] == rank:
            found.append(place)
    return found


def home(position: bytearray, card: int) -> int:
    for place in FOUNDATIONS:
        if wanted(position, place) == card & RANK:
            return place
    return 0


def deal_cards(number: int) -> bytearray:
    cards = pack_by_rank()
    shuffle(cards, number)
    starters = [[card for card in cards if card & RANK == rank][0] for rank in range(1, 5)]
    return bytearray(starters + [card for card in reversed(cards) if card not in starters])


def lay_out(cards: bytes | bytearray, variant: int) -> bytearray:
    check_pack(cards, 1)
    if [card & RANK for card in cards[:4]] != [1, 2, 3, 4]:
        raise ValueError("the first four cards must be an ace, a two, a three and a four")
    piles: list[list[int]] = [[], [], [], []]
    piles += [[card] for card in cards[:4]]
    piles.append([card | FACE_DOWN for card in reversed(cards[4:])])
    position = pack(piles, variant)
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


def flights(position: bytearray, move: int) -> list[tuple[int, int, int]]:
    return [(move // PLACES, move % PLACES, 1)]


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
    return [] if height(position, STOCK) else _clear_waste(position)


# The search runs after each move, so it must fit a frame. A win that takes more steps to find
# is found a few moves later, when fewer choices remain.
_STEPS = 110
_RUNGS = KING + 1
# The rank of every rung, ladder after ladder, with a 0 to end each.
_RANKS = bytes(
    ladder_rank(ladder, rung) if rung < KING else 0
    for ladder in range(PILES)
    for rung in range(_RUNGS)
)


def _clear_waste(position: bytearray) -> list[int]:
    """Moves that win, or none if a short search finds no win.

    A card that fits a rung either takes it now or never does, because waiting gains nothing.
    So backing up means barring that pair, and no order of the same moves is tried twice.
    """
    ends = position[1 : PILES + 1]  # each pile's offset just past its top card
    rungs = bytearray(
        (place - PILES) * _RUNGS + position[place + 1] - position[place] for place in FOUNDATIONS
    )
    wants = [_RANKS[rung] for rung in rungs]
    left = position[PILES] - position[0]
    moves: list[int] = []
    barred: list[int] = []  # card offset << 8 | rung
    marks: list[int] = []  # for each move, how many pairs were barred before it
    for _ in range(_STEPS):
        if len(moves) == left:
            return moves
        move = _fitting(position, ends, rungs, wants, barred)
        step = 1
        if move >= 0:
            moves.append(move)
            marks.append(len(barred))
        elif moves:
            move = moves.pop()
            step = -1
        else:
            break
        source = move // PLACES
        ladder = move % PLACES - PILES
        ends[source] -= step
        rungs[ladder] += step
        wants[ladder] = _RANKS[rungs[ladder]]
        if step < 0:
            del barred[marks.pop() :]
            barred.append(ends[source] << 8 | rungs[ladder])
    return []


def _fitting(
    position: bytearray, ends: bytearray, rungs: bytearray, wants: list[int], barred: list[int]
) -> int:
    for source in range(PILES):
        end = ends[source]
        rank = position[end - 1] & RANK
        if rank in wants and end > position[source]:
            for ladder in range(PILES):
                if wants[ladder] == rank and end << 8 | rungs[ladder] not in barred:
                    return source * PLACES + PILES + ladder
    return -1
