"""Which tile of Calculation's sheets is which."""

# rungs: each + rank
DONE = 0
WANTED = 13
IN_STOCK = 26
IN_PILE = 39

# big-cards
BIG_SLOT = 0
BIG_BACK = 1
BIG_FACE = 2
