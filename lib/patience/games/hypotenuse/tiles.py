"""Which tile of the "chips" sheet is which. A foundation's height is its own tile number."""

PIPS = 14  # + suit
DEALS = 18  # + 0 to 5 to come
BACK = 24
