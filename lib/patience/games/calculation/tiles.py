"""Which tile of Calculation's sheets is which."""

# halves, where a card's BODY is its right half. That of these pairs is RIGHT_HALF further on.
RIGHT_HALF = 16
FOOT = 15
GOES_UP_FOOT = 47
HALF_SLOT = 16
BURIED = 64  # + rank

# rungs: each + rank
DONE = 0
WANTED = 13
IN_STOCK = 26
IN_PILE = 39

# big-cards
BIG_SLOT = 0
BIG_BACK = 1
BIG_FACE = 2
