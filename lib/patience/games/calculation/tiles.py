"""Which tile of Calculation's sheets is which. In "halves", a card's BODY is its right half."""

# halves; the right half of a pair is 16 further on
HALF_FOOT = 15
HALF_SLOT = 16
BURIED = 64  # these four + rank
DONE = 77
WANTED = 90
LATER = 103

# big-cards
BIG_SLOT = 0
BIG_BACK = 1
BIG_FACE = 2
