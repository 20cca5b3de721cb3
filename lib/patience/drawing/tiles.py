"""Which tile of a sheet is which. A face-up card is its own tile number."""

BLANK = 0
BODY = 14  # as a rank, with a suit: the lower half of a card
OLDER = 64  # stands for the oldest cards of a pile that is too long

# cards
GOES_UP = 15  # the lower half of a card that a foundation takes now
SLOT_HEAD = 16
SLOT_BODY = 32
FOLD = 48  # stands for the inside of a run
BACKS = 64  # + 1 to 9 face-down cards
ARROW = 74
COURTS = 75  # lower halves: + 4 for each rank above the jack, + suit
HOMES = 87  # + suit: the lower half of an empty foundation. Only the wide deck has these three.
BACK_HEAD = 31
BACK_BODY = 47
DECK_TILES = 115  # narrow ones, which are as long as 92 wide ones

# big ranks, followed by the suits
BIG_SUIT = 14
BIG_ARROW = 18

# font: the characters from the space on, then those up to the underscore again in gold
ZERO = 16
KEY_GLYPHS = 95

# The medals' sheet: an open challenge, the three medals and a locked one, then each framed.
LOCKED = 4
CHOSEN_MEDAL = 5
