"""The rules that tableau games share.

The columns are the first piles. Then come any cells or waste, any stock, and the foundations: for
each suit one for each pack, of which the first is never the lower.
"""

from __future__ import annotations

from patience.rules import COUNT_SHIFT, LOST, NO_MOVE, PLACES, PLAYING, WON, IllegalMove
from patience.rules.cards import FACE_DOWN, KING, RANK, RED, SUIT_SHIFT, check_pack, shuffle
from patience.rules.piles import height, pack, top, transfer, turn_down, turn_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

UP = 10  # as a move's target: whichever foundation takes the card
# Two cards are alike if these bits agree.
LIKE = FACE_DOWN | RED | RANK
# By face-up card, the `& LIKE` of the cards that it builds on: one higher, in the other colour.
# It serves the loops where a call to `builds_on` is too slow.
PARENT = bytes([(card & LIKE ^ RED) + 1 for card in range(FACE_DOWN)])
KING_PARENT = KING + 1  # in either colour this is no card, so it stands for an empty pile
# The note of a move is the number of cards moved, or the foundation or cell that took one, plus
# this bit if a card turned up.
TURNED = 0x80
_POSITIONS = 12  # that the search for a way on may look at, since it runs after every move


def builds_on(card: int, under: int) -> bool:
    """Whether two cards are face up and in sequence."""
    return card < FACE_DOWN and under & LIKE == PARENT[card]


def run_start(position: bytearray, source: int) -> int:
    """The offset of the first card of the longest run on a pile that is not empty."""
    bottom = position[source]
    index = position[source + 1] - 1
    while index > bottom and position[index - 1] & LIKE == PARENT[position[index]]:
        index -= 1
    return index


class Tableau:
    """`rules/interface.py` describes its public methods. Only a king's run fills a gap."""

    FINISHES_UNASKED = True
    face_down = FACE_DOWN  # how the columns are dealt

    def __init__(
        self,
        name: str,
        cards: Callable[[], list[int]],
        rounds: list[range],
        reserve: int = 0,
        stock: bool = True,
    ) -> None:
        """`cards` lists them before the shuffle. Each of the `rounds` gives one to those columns.

        `reserve` is the number of cells or wastes.
        """
        self.NAME = name
        self.CARDS = len(cards())
        self.PILES = max(max(columns) for columns in rounds) + 1
        self.sources = self.PILES + reserve  # the piles from which a card may go up
        self.STOCK = self.sources if stock else -1
        self.packs = self.CARDS // 52
        self.first = self.sources + stock  # of the foundations
        self.FOUNDATIONS = range(self.first, self.first + 4 * self.packs)
        self._cards = cards
        self._rounds = rounds

    def deal_cards(self, number: int) -> bytearray:
        cards = self._cards()
        shuffle(cards, number)
        cards.reverse()
        return bytearray(cards)

    def lay_out(self, cards: bytes | bytearray, variant: int) -> bytearray:
        check_pack(cards, self.packs)
        stock = [card | self.face_down for card in reversed(cards)]
        piles: list[list[int]] = [[] for _ in range(self.FOUNDATIONS[-1] + 1)]
        for columns in self._rounds:
            for column in columns:
                piles[column].append(stock.pop())
        piles[self.sources] += stock
        position = pack(piles, variant)
        for column in range(self.PILES):
            turn_up(position, column)
        return position

    def home(self, position: bytearray, card: int) -> int:
        """The foundation that takes this face-up card, or 0."""
        place = self.first + (card >> SUIT_SHIFT) * self.packs
        below = (card & RANK) - 1
        middle = position[place + 1]
        if middle - position[place] == below:
            return place
        return place + 1 if self.packs > 1 and position[place + 2] - middle == below else 0

    def cards_moved(self, position: bytearray, source: int, target: int) -> int:
        """The most cards that may go from any pile to a column: 0 if none can."""
        end = position[source + 1]
        if end == position[source]:
            return 0
        landing = position[target + 1]
        under = position[landing - 1] if landing > position[target] else KING_PARENT
        count = (under & RANK) - (position[end - 1] & RANK)
        if not 0 < count <= (end - position[source] if source < self.PILES else 1):
            return 0
        if under != KING_PARENT and not builds_on(position[end - count], under):
            return 0
        return count if count == 1 or end - count >= run_start(position, source) else 0

    def is_move(self, source: int, target: int) -> bool:
        """Whether a card may ever go that way."""
        return source < self.sources and (target == UP or source != target < self.PILES)

    def landing(self, position: bytearray, source: int, target: int) -> int | str:
        """The pile that a target beyond the columns stands for, or why there is none."""
        return self.home(position, top(position, source)) or "No foundation takes it yet"

    def why_not(self, position: bytearray, source: int, target: int) -> str:
        """For cards that cannot go to a column."""
        return (
            "No card fits on that pile" if height(position, target) else "Only a king fills a gap"
        )

    def _resolve(self, position: bytearray, move: int) -> tuple[int, int, int] | str:
        """A move's source, the pile that it lands on, and its count; or why it is illegal."""
        source, target = divmod(move & 255, PLACES)
        wanted = move >> COUNT_SHIFT
        if move < 0 or not self.is_move(source, target) or wanted > 1 and target >= self.PILES:
            return "No such move"
        if position[source + 1] == position[source]:
            return "That pile is empty"
        if target >= self.PILES:
            landing = self.landing(position, source, target)
            return landing if isinstance(landing, str) else (source, landing, 1)
        count = self.cards_moved(position, source, target)
        if not count:
            return self.why_not(position, source, target)
        if wanted and wanted not in self.counts(position, target, count):
            return "Not that many cards"
        return source, target, wanted or count

    def counts(self, position: bytearray, target: int, most: int) -> range:
        """How many cards may go to a column that takes this many at most."""
        return range(most, most + 1)

    def refusal(self, position: bytearray, move: int) -> str:
        found = self._resolve(position, move)
        return found if isinstance(found, str) else ""

    def flights(self, position: bytearray, move: int) -> list[tuple[int, int, int]]:
        found = self._resolve(position, move)
        return [] if isinstance(found, str) else [found]

    def play(self, position: bytearray, move: int) -> int:
        found = self._resolve(position, move)
        if isinstance(found, str):
            raise IllegalMove(found)
        source, landing, count = found
        transfer(position, source, landing, count)
        note = count if landing < self.PILES else landing
        return note | TURNED if turn_up(position, source) else note

    def take_back(self, position: bytearray, move: int, note: int) -> None:
        source, target = divmod(move & 255, PLACES)
        if note & TURNED:
            turn_down(position, source)
            note ^= TURNED
        if target < self.PILES:
            transfer(position, target, source, note)
        else:
            transfer(position, note, source, 1)

    def moves_from(self, position: bytearray, source: int) -> list[int]:
        """The legal ones. A move has a count only where it takes fewer cards than it might."""
        moves: list[int] = []
        if position[source + 1] == position[source] or not self.is_move(source, not source):
            return moves
        for target in range(PLACES):
            move = source * PLACES + target
            if target >= self.PILES:
                if self.is_move(source, target):
                    moves += [move] * isinstance(self.landing(position, source, target), int)
            elif most := self.cards_moved(position, source, target):
                for count in reversed(self.counts(position, target, most)):
                    moves.append(move if count == most else move | count << COUNT_SHIFT)
        return moves

    def legal_moves(self, position: bytearray) -> list[int]:
        return [
            move for source in range(position[0] - 1) for move in self.moves_from(position, source)
        ]

    def status(self, position: bytearray) -> int:
        if position[0] == position[self.first]:
            return WON
        return PLAYING if self.may_go_on(position) else LOST

    def offers_a_card(self, position: bytearray) -> bool:
        """Whether the stock can still give one to the table."""
        return False

    def may_go_on(self, position: bytearray) -> bool:
        """False only if no moves can turn up a card, take one from the stock, or get more up."""
        met = [position]
        for here in met:
            if self.offers_a_card(here):
                return True
            for move in Tableau.legal_moves(self, here):
                after = bytearray(here)
                if self.play(after, move) & TURNED or after[self.first] < position[self.first]:
                    return True
                if after not in met:
                    if len(met) == _POSITIONS:
                        return True
                    met.append(after)
        return False

    def safe_sources(self, position: bytearray) -> int:
        return self.sources

    def safe_move(self, position: bytearray) -> int:
        # A suit's last foundation is its lowest, so it tells when all such cards are up.
        packs = self.packs
        last = self.first + packs
        clubs = position[last] - position[last - 1]
        spades = position[last + packs] - position[last + packs - 1]
        hearts = position[last + 2 * packs] - position[last + 2 * packs - 1]
        diamonds = position[last + 3 * packs] - position[last + 3 * packs - 1]
        black = clubs if clubs < spades else spades
        red = hearts if hearts < diamonds else diamonds
        if packs == 1:  # an ace needs no two to lie on
            black, red = black or 1, red or 1
        highest = (black if black > red else red) + 1
        source = 0
        for end in position[1 : self.safe_sources(position) + 1]:
            if position[end - 1] & RANK <= highest and end > position[source]:
                card = position[end - 1]
                own = (clubs, spades, hearts, diamonds)[card >> SUIT_SHIFT]
                if min(own, black if card & RED else red) >= (card & RANK) - 1:
                    return source * PLACES + UP
            source += 1
        return NO_MOVE

    def finish(self, position: bytearray) -> list[int]:
        """Decided: every card is face up, and sending up whatever fits clears the table."""
        cards = position[position[0] : position[self.first]]
        if not cards or max(cards) >= FACE_DOWN:
            return []
        takers = bytearray(FACE_DOWN)  # for each card, how many foundations want it next
        for place in self.FOUNDATIONS:
            suit = (place - self.first) // self.packs
            takers[suit << SUIT_SHIFT | height(position, place) + 1] += 1
        ends = position[1 : self.sources + 1]
        moves: list[int] = []
        done = -1
        while done < len(moves):
            done = len(moves)
            for source in range(self.sources):
                end = ends[source]
                while end > position[source] and takers[position[end - 1]]:
                    end -= 1
                    takers[position[end]] -= 1
                    takers[position[end] + 1] += 1
                    moves.append(source * PLACES + UP)
                ends[source] = end
        return moves if done == len(cards) else []
