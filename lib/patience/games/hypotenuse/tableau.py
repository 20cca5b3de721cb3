"""The numbers of Hypotenuse's piles, as constants for its coach's inner loops."""

PILES = 10
STOCK = 10
FIRST_FOUNDATION = 11
