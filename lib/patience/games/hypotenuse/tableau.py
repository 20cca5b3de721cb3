"""The numbers of Hypotenuse's cards and piles, as constants for its coach's inner loops."""

CARDS = 104
PILES = 10
STOCK = 10
FIRST_FOUNDATION = 11
