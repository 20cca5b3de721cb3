"""The coach's model of the card table, and the steps that it considers there.

A card is known by its *spot*: its offset in the position that the search starts from. Piles are
linked lists of spots, so a run of any length moves by changing three bytes. Spot 0 is the floor.
"""

from __future__ import annotations

from array import array

from patience.games.hypotenuse.tableau import FIRST_FOUNDATION, PILES, STOCK
from patience.rules import PLACES
from patience.rules.cards import FACE_DOWN, KING, RANK, RED, SUIT_SHIFT
from patience.rules.piles import STRICT
from patience.tableau.rules import KING_PARENT, LIKE, PARENT, UP

# A step is `spot << SPOT_BIT | move` with these flags, and moves the run that starts there.
MOVE = 0x7F
THEN_UP = 0x80  # it moves only the cards that cover that one, and then sends it up
SPOT_BIT = 8
LOOSE = 0x8000  # the card lay out of sequence
MOST_STEPS = 26  # a run from each pile, and both copies of eight wanted cards

ZEROS = bytes(FACE_DOWN)  # one for each card


def copy(target: bytearray, source: bytes | bytearray) -> None:
    target[:] = source


class Table:
    def __init__(self, seen: bytearray) -> None:
        self.strict = seen[STRICT]
        self.deals_left = (seen[STOCK + 1] - seen[STOCK] + PILES - 1) // PILES
        # By pile, the spot of its top card; by spot, that of the card beneath.
        self.first_links = links = bytearray(len(seen))
        self.first_heights = heights = bytearray(8)  # each suit's higher foundation, then its lower
        # By spot. The floor is FACE_DOWN, and each face-down card above it is one more.
        self.cards = cards = bytearray(len(seen))
        self.unseen = unseen = bytearray(FACE_DOWN)  # by card: copies face down or in the stock
        for index in range(8):
            heights[index] = seen[FIRST_FOUNDATION + index + 1] - seen[FIRST_FOUNDATION + index]
            for rank in range(heights[index] + 1, KING + 1):
                unseen[index // 2 << SUIT_SHIFT | rank] += 1
        cards[0] = FACE_DOWN
        for pile in range(PILES):
            for spot in range(seen[pile], seen[pile + 1]):
                links[spot] = links[pile]
                links[pile] = spot
                if seen[spot] < FACE_DOWN:
                    cards[spot] = seen[spot]
                    unseen[seen[spot]] -= 1
                else:
                    cards[spot] = cards[links[spot]] + 1
        self.unseen_like = bytearray(FACE_DOWN)  # by `card & LIKE`
        self.unseen_children = bytearray(FACE_DOWN)  # likewise: the unseen cards that build on it
        for card in range(FACE_DOWN):
            self.unseen_like[card & LIKE] += unseen[card]
            self.unseen_children[PARENT[card]] += unseen[card]
        self.unseen_count = sum(unseen)
        self.links, self.heights = bytearray(len(seen)), bytearray(8)  # all that a step changes
        self.reset()
        self.takers = bytearray(FACE_DOWN)  # by `card & LIKE`: 1 + a pile with one on top, or 0
        self.steps = array("H", range(MOST_STEPS))
        self.list_steps()

    def reset(self) -> None:
        copy(self.links, self.first_links)
        copy(self.heights, self.first_heights)

    def take(self, step: int) -> None:
        links = self.links
        source, target = (step & MOVE) // PLACES, (step & MOVE) % PLACES
        first = spot = (step & ~LOOSE) >> SPOT_BIT
        if target != UP:
            if step & THEN_UP:
                first = links[source]
                while links[first] != spot:
                    first = links[first]
            links[first], links[target], links[source] = links[target], links[source], links[first]
        if step & THEN_UP:
            links[source] = links[spot]
            higher = (self.cards[spot] >> SUIT_SHIFT) * 2
            self.heights[higher + (self.heights[higher] >= self.cards[spot] & RANK)] += 1

    def list_steps(self) -> None:
        """Each step contains a forward move.

        A sideways move only swaps which of two like cards is covered, and can be taken back until
        the next deal. So it is made only to free a card that goes up, and one target serves.
        """
        links, heights, cards, takers = self.links, self.heights, self.cards, self.takers
        steps, count = self.steps, 0
        self.forward = False  # whether a forward move exists, so that strict play forbids a deal
        self.turning = False  # whether a face-down card is uncovered
        self.safe = False  # whether the one step listed sends up a safe card
        copy(takers, ZEROS)
        for pile in range(PILES):
            card = cards[links[pile]]
            if card < FACE_DOWN:
                takers[card & LIKE] = pile + 1
            elif card == FACE_DOWN:
                takers[KING_PARENT] = takers[KING_PARENT | RED] = pile + 1
            else:
                self.turning = True
        for pile in range(PILES):
            spot = links[pile]
            card = cards[spot]
            while card < FACE_DOWN:
                beneath = cards[links[spot]]
                is_base = beneath & LIKE != PARENT[card]
                loose = is_base and (card & RANK < KING or beneath != FACE_DOWN)
                higher = (card >> SUIT_SHIFT) * 2
                below = (card & RANK) - 1
                if heights[higher] == below or heights[higher + 1] == below:
                    step = loose * LOOSE | spot << SPOT_BIT | THEN_UP | pile * PLACES
                    if spot == links[pile]:
                        other = 1 if card & RED else 5  # a lower foundation of the other colour
                        if min(heights[higher + 1], heights[other], heights[other + 2]) >= below:
                            steps[0], self.step_count = step + UP, 1
                            self.safe = self.forward = True
                            return
                        steps[count] = step + UP
                        count += 1
                        self.forward = True
                    elif takers[card & LIKE]:
                        steps[count] = step + takers[card & LIKE] - 1
                        count += 1
                if is_base:
                    target = takers[PARENT[card]] - 1
                    if loose and target >= 0:
                        steps[count] = LOOSE | spot << SPOT_BIT | pile * PLACES + target
                        count += 1
                        self.forward = True
                    break
                spot = links[spot]
                card = beneath
        self.step_count = count
