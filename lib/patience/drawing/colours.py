"""The sixteen colours of the card sheets, by their index."""

CLEAR = 0
FELT = 1
PANEL = 2
PAPER = 3
EDGE = 4
INK = 5  # one for each suit: clubs, spades, hearts, diamonds
BACK = 9
BACK_LINE = 10
GOLD = 11
SLOT = 12
WHITE = 13
UP = 14  # the tab of a card that can go up
PALE = 15

METALS = (0xC87030, 0xC0C8D0, 0xFFD848)  # of the medals, as red, green and blue
