"""Which tile of a sheet is which. In both card sheets a face-up card is its own tile number."""

BLANK = 0
BODY = 14  # as a rank, with a suit: the lower half of a card, or in "halves" its right half
OLDER = 64  # stands for the oldest cards of a pile that is too long

# cards
COURT_BODY = 15
SLOT_HEAD = 16
SLOT_BODY = 32
FOLD = 48  # stands for the inside of a run
BACKS = 64  # + 1 to 9 face-down cards
HOME = 74  # + suit
ARROW = 78
BATTERY = 79  # + 0 to 4 bars

# halves; the right half of a pair is 16 further on
HALF_FOOT = 15
HALF_SLOT = 16
BURIED = 64  # these four + rank
DONE = 77
WANTED = 90
LATER = 103

# big-cards and big-ranks
BIG_SLOT = 0
BIG_BACK = 1
BIG_FACE = 2
BIG_SUIT = 14

# font: the characters from the space on, then those up to the underscore again in gold
ZERO = 16
KEY_GLYPHS = 95
