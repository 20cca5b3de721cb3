"""The layout of the Hypotenuse coach's weights, and of the notes that scoring keeps.

A *run* is a stretch of face-up cards in sequence, also a covered one. Its *base* is its highest
card and its *end* its lowest. A card's *depth* is the number of runs above its own, and its *gap*
the number of cards that must go up before it. A *parent* is a card that another builds on.
"""

DEEP = 3  # depths from here on count as one
NOWHERE = 4  # the depth of a card that is not in view

# Notes by `card & LIKE`, or for NEAREST by card.
OPEN = 0  # the least depth of such an end
NEAREST = 64  # the least depth of such a card
ENDS = 128  # how many such ends there are
BASES = 176  # how many such bases need a parent
SHOWN = 223  # one number: the face-up cards on the table
# Then each pile's runs from the top, three bytes each, and what the pile rests on. A game has at
# most 67 runs at once: one for each card that is dealt face up, and for each king.
RUNS = 224
NOTES_SIZE = RUNS + 1 + 3 * (67 + 10)

# Where each table of weights starts. A comment names the dimensions of the table on the line above.
CARD = 0
PILE = CARD + 26 * 4  # gap and whether its twin is up, depth
FIRST_PILE = PILE + 11 * 7  # face-down cards or a king on the floor, runs
END = FIRST_PILE + 11 * 3  # the same for the pile that the last deal leaves out
TOP = END + 13 * 3 * 5  # rank, depth, cards that could come onto it
REST = TOP + 5 * 3  # unseen cards that build on it, like cards on top
ESCAPE = REST + 13 * 23  # a base's rank, the rank or number of face-down cards beneath
RIVALS = ESCAPE + 7 * 4 * 3 * 3  # nearest parent, unseen parents, depth, what lies beneath
WAIT = RIVALS + 3 * 4 * 5  # like bases, parents in view, unseen parents
BLOCK = WAIT + 26 * 4  # gap and twin, parents
COVER = BLOCK + 14 * 4  # how far it outranks the lowest card beneath, parents
HEIGHTS = COVER + 13 * 4 * 3  # rank, depth, face-down cards
WANTED = HEIGHTS + 14 * 14  # a suit's two foundations
BALANCE = WANTED + 3 * 6 * 6 * 3  # which foundation, where its next two cards are, its lead
GAPS = BALANCE + 27  # red cards up against black
CHANCES = GAPS + 5 * 4 * 5  # empty piles, kings waiting, unseen kings
TOTALS = CHANCES + 4 * 12  # cards about to turn, the share of unseen cards that could move
LEFT = TOTALS + 12 * 12  # face-down cards, bases
ODDS = LEFT + 2 * 5  # whether a card is about to turn, the steps not taken
WEIGHTS = ODDS + 1

SCALE = 128  # a score, plus ODDS_STEP times the weight at ODDS, is this times the log-odds of a win
ODDS_STEP = 16
STAGES = 6  # the file has a set of weights for each number of deals left
